/* spin.c: SPIN as a contender. Each step of a model is one d_step, so it has no state but the graph's. */
#include "options.h"
#include "tools.h"
#include "workspace.h"

#include <err.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

#define COMPILE_PAN "-O2 -w -DNOREDUCE -DNOBOUNDCHECK pan.c -o pan"

typedef struct {
    const char *folder, *name;
    bool breadth_first, compressed;
} Setting;

static const Setting settings[] = {
    {"spin-dfs", "depth-first", false, true},
    {"spin-dfs-nocomp", "depth-first, `-DNOCOMP`", false, false},
    {"spin-bfs", "breadth-first", true, true},
    {"spin-bfs-nocomp", "breadth-first, `-DNOCOMP`", true, false},
};

static const char *const aims[] = {[SPIN_FASTEST] = "fastest", [SPIN_SMALLEST] = "smallest"};

static const char *fault(const Contender *self, const Run *run) {
    if (run->status != 0)
        return alloc_printf("exit status %d", run->status);
    if (strstr(run->out, "max search depth too small"))
        return "its stack was too small";
    return tool_fault(self, process_number_before(run, " states, stored"), process_number_after(run, "errors:") > 0);
}

/* The hash table has at least three chains for every two states. */
static Words pan(long long states, long long depth) {
    return COMMAND("./pan", "-n", alloc_printf("-w%d", tool_table_bits(states * 3 / 2)), alloc_printf("-m%lld", depth));
}

static void link_into(const char *folder, const char *name, const char *target) {
    const char *link = alloc_printf("%s/%s", folder, name);
    unlink(link);
    if (symlink(target, link) != 0)
        err(2, "%s", link);
}

/* spin hands its file's name to a shell and writes trails beside it, so it gets links with plain names. */
static Contender *new_spin(const Model *model, const char *tool) {
    Contender *spin = tool_contender(model, tool);
    link_into(spin->folder, "model.pml", workspace_model(model, "pml"));
    link_into(spin->folder, "each.pml", workspace_source("models/each.pml"));
    spin->fault = fault;
    return spin;
}

static void build(const Contender *spin, const Model *model, const char *model_options, const char *pan_options) {
    if (tool_is_built(spin, workspace_model(model, "pml")))
        return;
    process_require(spin->folder, COMMAND("spin", model_options, "-o2", tool_size(model), "-a", "model.pml"));
    process_require(spin->folder, COMMAND("gcc", alloc_printf(COMPILE_PAN " %s", pan_options)));
    tool_mark_built(spin);
}

/* How deep the search goes, from a run that also checks the count of states. */
static long long depth_reached(const Contender *spin, const Model *model) {
    long long depth = workspace_recall(spin->folder, "depth", workspace_model(model, "pml"));
    if (depth < 0) {
        Run run = contest_verify(spin);
        depth = process_number_after(&run, "depth reached");
        workspace_note(spin->folder, "depth", depth);
    }
    return depth;
}

/* A depth-first pan clears its whole stack when it starts, so a fair run has one that is just deep enough. */
static Contender *search_with(const Model *model, const Setting *setting) {
    Contender *spin = new_spin(model, setting->folder);
    const char *order = setting->breadth_first ? "-DBFS" : "-UBFS"; /* the model sees it too */
    build(spin, model, alloc_printf("-DNO_PROPERTY %s", order),
          alloc_printf("-DSAFETY -DNOFAIR %s %s", order, setting->compressed ? "" : "-DNOCOMP"));
    spin->setting = setting->name;
    spin->states = model->states;
    spin->command = pan(model->states, model->states + 2);
    if (!setting->breadth_first)
        spin->command = pan(model->states, depth_reached(spin, model) + 2);
    return spin;
}

/* Notes each aim's winner in the folder. Races share the machine, so each takes its least processor time. */
static void race(const Model *model, const char *folder) {
    enum { HEATS = 3 };
    Model trial = cbc_trial(model);
    double records[] = {INFINITY, INFINITY};
    long long winners[] = {0, 0};
    for (const Setting *setting = settings; setting < settings + COUNT_OF(settings); setting++) {
        const Contender *spin = search_with(&trial, setting);
        for (int heat = 0; heat < HEATS; heat++) {
            Run run = contest_verify(spin);
            double results[] = {[SPIN_FASTEST] = run.processor_seconds, [SPIN_SMALLEST] = run.bytes};
            for (size_t aim = 0; aim < COUNT_OF(aims); aim++) {
                if (results[aim] < records[aim]) {
                    records[aim] = results[aim];
                    winners[aim] = setting - settings;
                }
            }
        }
    }
    for (size_t aim = 0; aim < COUNT_OF(aims); aim++)
        workspace_note(folder, aims[aim], winners[aim]);
}

Contender *spin_search(const Model *model, SpinAim aim) {
    if (!tool_takes_part(model, "spin"))
        return nullptr;
    const char *folder = workspace_folder(alloc_printf("%s-race", model->name));
    const char *dependency = options.race ? workspace_start() : workspace_model(model, "pml");
    if (workspace_recall(folder, aims[aim], dependency) < 0)
        race(model, folder);
    size_t winner = (size_t)workspace_recall(folder, aims[aim], dependency);
    return search_with(model, &settings[winner % COUNT_OF(settings)]);
}

void spin_verify_graph(const Model *model) {
    if (tool_takes_part(model, "spin"))
        search_with(model, settings);
}

/* The least NFAIR that pan accepts. It allows 4 * NFAIR - 2 processes, of which the never claim is one. */
static int fairness_bytes(int tasks) {
    int bytes = (tasks + 6) / 4;
    return bytes < 2 ? 2 : bytes;
}

Contender *spin_liveness(const Model *model, bool fair) {
    if (!tool_takes_part(model, "spin"))
        return nullptr;
    Contender *spin = new_spin(model, fair ? "spin-fair" : "spin-unfair");
    const char *fairness = fair ? alloc_printf("-DNFAIR=%d", fairness_bytes(model->liveness->tasks)) : "-DNOFAIR";
    build(spin, model, tool_fairness(fair), fairness);
    Product product = fair ? model->liveness->fair : model->liveness->unfair;
    spin->command = pan(product.states, product.depth + 2);
    words_add(&spin->command, "-a");
    if (fair)
        words_add(&spin->command, "-f");
    spin->states = product.states;
    return spin;
}

Contender *spin_verdict(const Model *model) {
    if (!tool_takes_part(model, "spin"))
        return nullptr;
    Contender *spin = new_spin(model, "spin-verdict");
    ARRAY_PUSH(spin->preparation, COMMAND("spin", "-o2", tool_size(model), "-a", "model.pml"));
    ARRAY_PUSH(spin->preparation, COMMAND("gcc", "-O0 -w -DSAFETY -DNOREDUCE -DNOFAIR -DNOBOUNDCHECK pan.c -o pan"));
    spin->command = pan(model->states, model->states + 2);
    spin->violated = true;
    return spin;
}
