#include "sections.h"

#include "estimates.h"
#include "options.h"
#include "run/welch.h"
#include "suite.h"
#include "table.h"
#include "tools.h"
#include "workspace.h"

#include <stdlib.h>
#include <string.h>

static double seconds_of(const Contest *contest, int tool) { return contest_score(contest->tools[tool]).seconds; }

static Contest enter_thesis(const Model *model) {
    return (Contest){
        {cbc_search(model, false), cbc_search(model, true), spin_search(model, SPIN_FASTEST), rumur_search(model)}};
}

static void print_thesis(const Model *model, const Contest *contest) {
    double plain = seconds_of(contest, 0), checked = seconds_of(contest, 1), rumur = seconds_of(contest, 3);
    Score spin = contest_score(contest->tools[2]);
    TABLE_ROW(table_count(model->size), table_count(model->states), table_seconds(plain), table_seconds(checked),
              table_ratio(checked, plain), table_seconds(spin.seconds), table_text(spin.setting),
              table_ratio(spin.seconds, plain), table_seconds(rumur), table_ratio(rumur, plain));
}

static Contest enter_heap(const Model *model) {
    Contest contest = {{cbc_search(model, false), cbc_with_ballast(model)}};
    contest.tools[0]->least_runs = 3;
    return contest;
}

static void print_heap(const Model *model, const Contest *contest) {
    long long transitions = cbc_figure(&contest->tools[0]->last, "transitions");
    double plain = seconds_of(contest, 0), laden = seconds_of(contest, 1);
    TABLE_ROW(model_label(model), table_count(model->states), table_count(transitions), table_seconds(plain),
              table_count((long long)((double)transitions / plain)), table_seconds(laden), table_ratio(laden, plain));
}

static Contest enter_threads(const Model *model) {
    return (Contest){{cbc_search(model, false), cbc_with_threads(model)}};
}

static void print_threads(const Model *model, const Contest *contest) {
    const Run *segments = &contest->tools[0]->last, *threads = &contest->tools[1]->last;
    double segment_rate = (double)cbc_figure(segments, "transitions") / seconds_of(contest, 0);
    double thread_rate = (double)cbc_figure(threads, "transitions") / seconds_of(contest, 1);
    TABLE_ROW(model_label(model), table_count(model->states), table_count((long long)segment_rate),
              table_count(cbc_figure(threads, "states")), table_count((long long)thread_rate),
              table_ratio(thread_rate, segment_rate));
}

/* The tools' automata differ, and so do their products. The program's graph is compared in a search without one. */
static Contest enter_liveness(const Model *model) {
    contest_verify(cbc_search(model, false));
    spin_verify_graph(model);
    return (Contest){{cbc_liveness(model, false), spin_liveness(model, false), cbc_liveness(model, true),
                      spin_liveness(model, true)}};
}

static void print_liveness(const Model *model, const Contest *contest) {
    for (size_t fair = 0; fair < 2; fair++) {
        Score cbc = contest_score(contest->tools[2 * fair]), spin = contest_score(contest->tools[2 * fair + 1]);
        TABLE_ROW(model_label(model), table_count(model->states), fair ? "weak" : "none", table_seconds(cbc.seconds),
                  table_seconds(spin.seconds), table_ratio(spin.seconds, cbc.seconds), table_megabytes(cbc.bytes),
                  table_megabytes(spin.bytes));
    }
}

static void print_pair(const Model *model, const Contest *contest) {
    double ours = seconds_of(contest, 0), theirs = seconds_of(contest, 1);
    TABLE_ROW(model_label(model), table_seconds(ours), table_seconds(theirs), table_ratio(ours, theirs));
}

static Contest enter_verdict(const Model *model) { return (Contest){{cbc_verdict(model), spin_verdict(model)}}; }

static const char *wrong_output(const Contender *self, const Run *run) {
    return run->status == 0 && strcmp(run->out, self->output) == 0 ? nullptr
                                                                   : alloc_printf("expected %s", self->output);
}

/* The model's size is the number of rounds. */
static Contest enter_gotos(const Model *model) {
    Contender *gotos = tool_contender(model, "gotos"), *calls = tool_contender(model, "calls");
    const char *compiler = getenv("CBC_CC"), *rounds = alloc_printf("%d", model->size);
    process_require(gotos->folder, COMMAND(workspace_cbc(), "build -O2 -o loop", workspace_source("gotos/loop.cbc")));
    process_require(calls->folder,
                    COMMAND(compiler ? compiler : "cc", "-O2 -o loop", workspace_source("gotos/loop.c")));
    gotos->command = calls->command = COMMAND("./loop", rounds);
    gotos->fault = calls->fault = wrong_output;
    gotos->output = calls->output = process_require(calls->folder, calls->command).out;
    return (Contest){{gotos, calls}};
}

static Contest enter_comparison(const Model *model) {
    Contest contest = {{cbc_search(model, false), cbc_of_build(model, options.compare)}};
    contest.tools[0]->least_runs = contest.tools[1]->least_runs = 10;
    return contest;
}

static WelchSample sample_of(const Contender *contender) {
    WelchSample sample = {};
    ARRAY_EACH(seconds, contender->seconds)
        cbc__welch_add(&sample, *seconds);
    return sample;
}

static void print_comparison(const Model *model, const Contest *contest) {
    const double significance = 0.01;
    WelchSample ours = sample_of(contest->tools[0]), other = sample_of(contest->tools[1]);
    WelchResult result = cbc__welch_test(ours, other);
    TABLE_ROW(model_label(model), table_seconds(ours.mean), table_seconds(other.mean),
              table_ratio(ours.mean, other.mean), table_figure(result.t, 1, ""), table_figure(result.p, 4, ""),
              result.p >= significance ? "not shown to differ"
              : result.t < 0           ? "faster"
                                       : "slower");
}

const Section sections[] = {
    {"suite", "The suite: every state", suite_columns, suite_enter, suite_row, suite_summarise},
    {"held-out", "Families that cbc was not tuned on", suite_columns, suite_enter, suite_row, suite_summarise},
    {"large", "Large sizes", suite_columns, suite_enter, suite_row, suite_summarise},
    {"heap", "The heap: one core",
     "Model | States | Transitions | cbc | Transitions a second | With a 1 MB array | With / without", enter_heap,
     print_heap, nullptr},
    {"threads", "Threads beside their segment twins: one core",
     "Model | Segments: states | Transitions a second | Threads: states | Transitions a second | Threads / segments",
     enter_threads, print_threads, nullptr},
    {"thesis", "The dining philosophers: every state, one core",
     "N | States | cbc | With the checker | Checker / plain | SPIN | Its fastest setting | SPIN / cbc | Rumur | "
     "Rumur / cbc",
     enter_thesis, print_thesis, nullptr},
    {"liveness", "Liveness properties that hold: one core",
     "Model | Program states | Fairness | cbc | SPIN | SPIN / cbc | cbc's memory | SPIN's memory", enter_liveness,
     print_liveness, nullptr},
    {"verdict", "From source to verdict", "Model | `cbc check` | `spin -a`, `gcc -O0`, `pan` | cbc / SPIN",
     enter_verdict, print_pair, nullptr},
    {"gotos", "A native loop of N rounds at -O2", "Program | Direct gotos | C tail calls | Gotos / calls", enter_gotos,
     print_pair, nullptr},
};

const size_t section_count = COUNT_OF(sections);

const Section section_of_estimates = {"estimates",       "Estimated states, over the true number: one core",
                                      estimates_columns, estimates_enter,
                                      estimates_row,     estimates_summarise};

const Section section_of_comparison = {"comparison",
                                       "Two builds: mean times on one core",
                                       "Model | This build | The other | This / other | Welch's t | p | This build is",
                                       enter_comparison,
                                       print_comparison,
                                       nullptr};
