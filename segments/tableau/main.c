/* main.c: a tableau executable. The program's own main has been renamed, and runs on the machine. */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "explorer/explorer.h"
#include "report/output.h"
#include "report/traces/stepper.h"
#include "report/traces/trace_follow.h"
#include "report/traces/trace_save.h"
#include "simulation/simulation.h"
#include "tableau/attempt.h"
#include "tableau/check.h"
#include "tableau/forecast.h"
#include "tableau/limits.h"

static Options options;
static Trace trace;
static Report replayed;

/* Standard output is the report's alone, whatever main writes there while it sets up. */
static FILE *take_standard_output(void) {
    FILE *out = fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3), "w");
    dup2(STDERR_FILENO, STDOUT_FILENO);
    return out;
}

static void print_report(FILE *out, const Report *report) {
    if (report->error)
        fprintf(stderr, "cbc: error: %s\n", report->error);
    if (options.json)
        report_json(out, report);
    else
        report_text(out, report);
}

/* The report is out first, whatever becomes of these. */
static void save_page_and_graph(FILE *out, const Report *report) {
    fflush(out);
    explorer_save(&options, report, options.json ? stderr : out);
}

/* A cover that fails is a violation with no run to save. */
static const char *save_trace(const Report *report) {
    const Violation *first = report->violations.count ? report->violations.items : nullptr;
    if (!first || first->fault.kind == FAULT_COVER)
        return alloc_printf("there is no counterexample, so %s was not written", options.trace);
    const char *problem = trace_save(first);
    return problem ? alloc_printf("cbc: error: %s", problem) : alloc_printf("the trace is in %s", options.trace);
}

static Verdict run_check(FILE *out) {
    if (!options.max_time)
        options.max_time = options.estimate ? FORECAST_SECONDS : options.simulate ? SIMULATION_SECONDS : 0;
    limits_open(&options);
    const Report *report = check(&options);
    const char *note = options.trace ? save_trace(report) : nullptr;
    print_report(out, report);
    if (note)
        fprintf(options.json ? stderr : out, "%s\n", note);
    save_page_and_graph(out, report);
    return report->verdict;
}

static void follow_trace(void) {
    Violation violation;
    const char *difference = trace_follow(&trace, &violation);
    if (difference)
        replayed.error = trace_printable(alloc_printf("%s no longer applies: %s", options.replay, difference));
    else
        ARRAY_PUSH(replayed.violations, violation);
}

static Verdict run_replay(FILE *out) {
    limits_open(&options);
    attempt_run(follow_trace);
    limits_close();
    signal(SIGINT, SIG_DFL);
    signal(SIGTERM, SIG_DFL);
    replayed.fairness = trace.fairness;
    replayed.assumes_fairness = trace.is_lasso;
    replayed.verdict = replayed.violations.count ? VERDICT_VIOLATED
                       : limits_reason()         ? VERDICT_INCOMPLETE
                                                 : VERDICT_ERROR;
    if (replayed.verdict == VERDICT_INCOMPLETE) {
        replayed.error = nullptr;
        replayed.incomplete = limits_reason();
    }
    if (strcmp(trace.digest, trace_of_program().digest) != 0)
        fprintf(stderr, "cbc: note: the program has changed since the trace was saved%s\n",
                replayed.violations.count ? ", but the trace still applies" : "");
    replayed.is_replay = true;
    print_report(out, &replayed);
    save_page_and_graph(out, &replayed);
    bool on_terminal = !options.json && isatty(STDIN_FILENO) && isatty(fileno(out));
    if (replayed.violations.count && (options.step || on_terminal))
        stepper_run(stdin, out, replayed.violations.items);
    return replayed.verdict;
}

int main(int argc, char **argv) {
    options = options_of_tableau(argc, argv);
    output_protect("/proc/self/exe");
    output_protect("/dev/stdout");
    if (options.replay)
        output_protect(options.replay);
    const char *problem = options.replay  ? trace_read(options.replay, &trace)
                          : options.trace ? trace_prepare(&options)
                                          : nullptr;
    if (problem || (problem = explorer_prepare(&options)))
        options_refuse(&options, "%s", problem);
    FILE *out = take_standard_output();
    if (!out) {
        perror("cbc: standard output");
        return VERDICT_ERROR;
    }
    Verdict verdict = options.replay ? run_replay(out) : run_check(out);
    if (ferror(out) | fclose(out)) {
        perror("cbc: cannot write the report");
        return VERDICT_ERROR;
    }
    return (int)verdict;
}
