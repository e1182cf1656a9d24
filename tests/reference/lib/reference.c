/* reference.c: a main that takes the place of the tableau's, and prints what `--keep-going --no-reduce` must report.
 *
 *     reference MAX_STATES ARGUMENT...
 *
 * Each line is one fact, in the form that compare.awk gives to the tableau's report. */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>

#include "graph.h"

/* A step that fails hides what comes after it, so covers are then left open. */
static bool some_step_failed(void) {
    ARRAY_EACH(flaw, graph.flaws)
        if (flaw->kind != FAULT_PROPERTY && flaw->kind != FAULT_DEADLOCK && flaw->kind != FAULT_COVER)
            return true;
    return false;
}

static void add_failed_covers(void) {
    ABI_EACH(site, sites)
        if (site->kind == CBC__COVER && !site->reached)
            ARRAY_PUSH(graph.flaws, (Flaw){FAULT_COVER, site->line, -1, 0});
}

static const char *verdict_of(const cbc__property *property) {
    ARRAY_EACH(flaw, graph.flaws)
        if (flaw->kind == FAULT_PROPERTY && machine_watcher(flaw->watcher)->property == property)
            return "violated";
    return "valid";
}

static void print_facts(void) {
    printf("verdict %s\n", graph.flaws.count ? "violated" : "valid");
    printf("states %zu\ntransitions %zu\n", graph.states.count, graph.edges.count);
    ABI_EACH(property, properties)
        printf("property %s %s\n", property->name, verdict_of(property));
    ARRAY_EACH(flaw, graph.flaws) {
        const char *kind = fault_kind_name(flaw->kind);
        if (flaw->watcher < 0)
            printf("violation %s %d %zu\n", kind, flaw->line, flaw->steps);
        else
            printf("violation %s %s %zu\n", kind, machine_watcher(flaw->watcher)->name, flaw->steps);
    }
}

int main(int argc, char **argv) {
    if (argc < 2)
        errx(2, "usage: reference MAX_STATES ARGUMENT...");
    size_t max_states = strtoul(argv[1], nullptr, 10);
    argv[1] = argv[0];
    machine_distrust_footprints();
    machine_start(argc - 1, argv + 1);
    if (!graph_build(max_states)) {
        puts("too large");
        return 0;
    }
    for (int watcher = 0; watcher < machine_watcher_count(); watcher++)
        if (!machine_watcher(watcher)->is_invariant)
            errx(2, "%s is not an invariant", machine_watcher(watcher)->name);
    if (!some_step_failed())
        add_failed_covers();
    print_facts();
    return 0;
}
