#include "tableau/graph/expand.h"

#include <string.h>

#include "tableau/findings.h"

static ExpandOptions options;
static Actors actors; /* the invariants, then the tasks */
static int tasks_listed;
static bool seeking_premises;

static void list_actors(void) {
    actors.count = 0;
    for (int w = 0; options.invariants && w < machine_watcher_count(); w++)
        if (machine_watcher(w)->is_invariant && (seeking_premises || !machine_watcher(w)->is_quiet))
            ARRAY_PUSH(actors, ACTOR_WATCHER + w);
    for (tasks_listed = 0; tasks_listed < machine_task_count(); tasks_listed++)
        ARRAY_PUSH(actors, tasks_listed);
}

static bool some_premise_never_held(void) {
    ABI_EACH(site, sites)
        if (site->kind == CBC__PREMISE && !site->reached)
            return true;
    return false;
}

void expand_open(ExpandOptions given) {
    options = given;
    seeking_premises = some_premise_never_held();
    list_actors();
}

static void halt(Expansion *expansion, Batch batch, uint32_t source) {
    Edges *edges = &expansion->edges;
    const Word *state = batch_state(batch, source);
    size_t before = edges->count;
    packing_load(state);
    Halt how = machine_halt();
    bool stuck = how == HALT_DEADLOCK || (how == HALT_MAIN_RESUMES && !memo_run(batch, source, ACTOR_MAIN, edges));
    expansion->resumptions += edges->count - before;
    if (stuck && !options.allow_deadlock)
        ARRAY_PUSH(edges->failures, (Failure){source, ACTOR_MAIN, findings_deadlock()});
    if (options.stutter && edges->count == before) {
        memcpy(edges_add(edges, source, LABEL_STUTTER), state, packing.width * sizeof *state);
        ARRAY_PUSH(expansion->halted, source);
    }
}

static const bool *find_moves(Expansion *expansion, Batch batch) {
    const Edges *edges = &expansion->edges;
    ARRAY_RESERVE(expansion->moves, batch.count + 1);
    bool *moves = memset(expansion->moves.items, false, batch.count);
    const uint32_t *sources = edges->sources;
    if (labels_any_optional)
        for (size_t e = 0; e < edges->count; e++)
            moves[sources[e]] |= !label_infos[edges->labels[e]].optional;
    else
        for (size_t e = 0, count = edges->count; e < count; e++)
            moves[sources[e]] = true;
    ARRAY_EACH(failure, edges->failures)
        moves[failure->source] |= label_obliges(failure->label);
    return moves;
}

/* The first state from this one on in which no task can step, or else `count`. */
static size_t next_still(const bool *moves, size_t source, size_t count) {
    const bool *still = memchr(moves + source, false, count - source);
    return still ? (size_t)(still - moves) : count;
}

void expand_mark_new_failures(const Edges *edges, bool *unsettled) {
    ARRAY_EACH(failure, edges->failures)
        unsettled[failure->source] |= !findings_get(failure->fault)->reached;
}

void expand_look_up(Expansion *expansion, Batch batch, bool *unsettled) {
    lookup_batch(&expansion->lookup, batch, &actors, &expansion->edges);
    expand_mark_new_failures(&expansion->edges, unsettled);
    const bool *moves = find_moves(expansion, batch);
    for (size_t source = 0; (source = next_still(moves, source, batch.count)) < batch.count; source++)
        unsettled[source] = true;
}

void expand_count_look_ups(Expansion *expansion) { lookup_settle(&expansion->lookup, &actors); }

/* Steps that are run may start a task, or pass the last premise. */
static void update_actors(bool any_run) {
    bool found_premises = seeking_premises && any_run && !some_premise_never_held();
    seeking_premises &= !found_premises;
    if (found_premises || tasks_listed < machine_task_count())
        list_actors();
}

void expand_missed(Expansion *expansion, Batch batch, Misses *missed) {
    edges_clear(&expansion->edges);
    tries_refresh();
    memo_run_missed(missed, batch, &expansion->edges);
    update_actors(true);
}

static void halt_still_states(Expansion *expansion, Batch batch) {
    const bool *moves = find_moves(expansion, batch);
    for (size_t source = 0; (source = next_still(moves, source, batch.count)) < batch.count; source++)
        halt(expansion, batch, (uint32_t)source);
}

void expand(Expansion *expansion, Batch batch) {
    expansion->halted.count = expansion->resumptions = 0;
    memo_expand(&expansion->lookup, batch, &actors, &expansion->edges);
    bool surely_moves = batch.count == 1 && expansion->edges.count && !labels_any_optional;
    if (!surely_moves)
        halt_still_states(expansion, batch);
    update_actors(expansion->lookup.walk.missed.count);
}
