/* The states are first only counted, which is quick, and are put into words once they are known to be few. */
#include "explorer/state_graph.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/intern.h"
#include "machine/heap/heap.h"
#include "report/effects.h"
#include "report/replay.h"
#include "tableau/attempt.h"
#include "tableau/limits.h"

static const Options *options;
static const Report *report;
static StateGraph graph;

/* Without a reason, a limit is to blame. */
[[noreturn]] static void give_up(const char *why) {
    graph.missing = why;
    attempt_end(ATTEMPT_STOPPED);
}

static void give_up_if_endless(const Fault *fault) {
    if (fault->kind == FAULT_DIVERGES)
        give_up("some step never ends");
}

/* Finding the states. */

/* A state is kept as the cells that differ from the rewound machine's, in order: a number, then a value. */
static InternTable vectors;
static ARRAY(uint64_t) rewound;

/* A cell that has just got its number still has its first value. */
static void meet_new_cells(void) {
    while (rewound.count <= machine_cell_count())
        ARRAY_PUSH(rewound, rewound.count ? machine_get((CellId)rewound.count) : 0);
}

static void load(int state) {
    const uint64_t *words = intern_bytes(&vectors, (uint32_t)state + 1);
    machine_rewind();
    for (size_t i = 0; i < intern_size(&vectors, (uint32_t)state + 1) / sizeof *words; i += 2)
        machine_set((CellId)words[i], words[i + 1]);
}

/* The number of the state that a retracted step led to. */
static int number_target(const Step *step) {
    static ARRAY(uint64_t) values, words;
    meet_new_cells();
    ARRAY_RESERVE(values, rewound.count);
    for (CellId cell = 1; cell < rewound.count; cell++)
        values.items[cell] = machine_get(cell);
    ARRAY_EACH(change, step->changes)
        values.items[change->cell] = change->value;
    ARRAY_RESERVE(words, 2 * rewound.count);
    words.count = 0;
    for (CellId cell = 1; cell < rewound.count; cell++) {
        if (values.items[cell] != rewound.items[cell]) {
            words.items[words.count++] = cell;
            words.items[words.count++] = values.items[cell];
        }
    }
    return (int)intern(&vectors, words.items, words.count * sizeof *words.items) - 1;
}

static Move move_of(Actor actor, const Step *step) {
    Move move = {.actor = actor};
    ARRAY_EACH(choice, step->choices)
        ARRAY_PUSH(move.choices, choice->value);
    return move;
}

static void add_edge(int from, Actor actor, const Step *step) {
    int to = number_target(step);
    if (to == GRAPH_MAX_STATES)
        give_up(alloc_printf("the program has more than %d states", GRAPH_MAX_STATES));
    if (graph.edges.count == GRAPH_MAX_EDGES)
        give_up(alloc_printf("the graph has more than %d edges", GRAPH_MAX_EDGES));
    int64_t depth = from == GRAPH_START ? 0 : graph.states.items[from].depth + (actor != ACTOR_MAIN);
    if ((size_t)to == graph.states.count)
        ARRAY_PUSH(graph.states, (GraphState){.entry = graph.edges.count, .depth = depth});
    ARRAY_PUSH(graph.edges, (GraphEdge){from, to, move_of(actor, step)});
    graph.transitions += actor != ACTOR_MAIN;
}

static void cut(GraphState *state, const char *why) {
    state->is_cut = true;
    if (!graph.partial)
        graph.partial = why;
}

static void add_failure(GraphState *state, Actor actor, const Step *step) {
    const Fault *fault = &step->fault;
    give_up_if_endless(fault);
    if (fault->kind == FAULT_REFUSED) {
        cut(state, alloc_printf("%s", report_describe(fault)));
        return;
    }
    ARRAY_EACH(known, state->flaws)
        if (known->move.actor == actor && known->fault.kind == fault->kind &&
            known->fault.place.line == fault->place.line)
            return;
    int watcher = actor_watcher(actor);
    ARRAY_PUSH(state->flaws, (GraphFlaw){*fault, watcher < 0 ? nullptr : machine_watcher_name(watcher),
                                         move_of(actor, step), .has_move = watcher < 0});
}

/* Tries an actor's step under all its choices. Returns whether it can move. */
static bool try_steps(int from, Actor actor) {
    static Choices choices;
    bool moves = false;
    const Step *step;
    choices.count = 0;
    do {
        step = machine_step(actor, &choices);
        machine_retract();
        limits_poll();
        moves |= replay_moves(step);
        GraphState *state = from == GRAPH_START ? nullptr : &graph.states.items[from];
        bool is_too_deep = state && actor < MAX_TASKS && state->depth == options->max_depth;
        if (is_too_deep && (step->outcome == STEP_DONE || step->outcome == STEP_FAULTED))
            cut(state, "the depth limit was reached");
        else if (step->outcome == STEP_DONE && !actor_is_watcher(actor))
            add_edge(from, actor, step);
        else if (step->outcome == STEP_FAULTED && state)
            add_failure(state, actor, step);
    } while (machine_next_choices(step, 0, &choices));
    return moves;
}

/* Where no task can step. If main goes on instead, this adds its edges. */
static bool is_deadlock(int state) {
    Halt halt = machine_halt();
    return halt == HALT_DEADLOCK || (halt == HALT_MAIN_RESUMES && !try_steps(state, ACTOR_MAIN));
}

static void expand(int state) {
    load(state);
    graph.states.items[state].first_edge = graph.edges.count;
    for (int w = 0; w < machine_watcher_count(); w++)
        if (machine_watcher(w)->is_invariant && !machine_watcher(w)->is_quiet)
            try_steps(state, ACTOR_WATCHER + w);
    bool moves = false;
    for (Actor task = 0; task < machine_task_count(); task++)
        moves |= try_steps(state, task);
    if (!moves && is_deadlock(state) && !options->no_deadlock)
        ARRAY_PUSH(graph.states.items[state].flaws, (GraphFlaw){.fault = FAULT_OF_DEADLOCK});
    graph.states.items[state].end_edge = graph.edges.count;
}

/* Putting them into words. */

/* Goes to a state by real steps, since heap blocks get their names along a run. */
static void walk_to(int state) {
    if (state == GRAPH_START) {
        limits_poll();
        machine_rewind();
        return;
    }
    const GraphEdge *entry = &graph.edges.items[graph.states.items[state].entry];
    walk_to(entry->from);
    if (!machine_conclude(machine_step(entry->move.actor, &entry->move.choices)))
        give_up(limits_reason() ? nullptr : "the program does not repeat itself");
}

static void describe_move(int from, Move *move, Fault *fault) {
    Violation violation = {.fault = *fault};
    walk_to(from);
    effects_begin();
    replay_take(&violation, move);
    *fault = violation.fault;
}

static void describe_state(int number) {
    GraphState *state = &graph.states.items[number];
    walk_to(number);
    values_list_objects(&state->values);
    for (; state->values.count > GRAPH_MAX_VALUES; state->values_left_out++) {
        free(state->values.items[--state->values.count].path);
        free(state->values.items[state->values.count].text);
    }
    for (Actor task = 0; task < machine_task_count(); task++) {
        const Continuation *next = machine_continuation(task);
        if (!next)
            continue;
        GraphTask place = {task, next->segment->name, .status = next->ended ? "ended" : nullptr};
        place.arguments = place.status ? "" : values_arguments(task);
        if (!place.status)
            place.status = replay_is_blocked(replay_try(task)) ? "blocked" : "ready";
        ARRAY_PUSH(state->tasks, place);
    }
    ARRAY_EACH(flaw, state->flaws)
        if (flaw->has_move)
            describe_move(number, &flaw->move, &flaw->fault);
}

/* Finding the counterexamples in the graph. */

/* A counterexample may leave out choices of 0 at the end of a move. */
static bool is_move(const Move *whole, const Move *move) {
    bool same = whole->actor == move->actor;
    for (size_t i = 0; same && i < whole->choices.count; i++)
        same = whole->choices.items[i] == (i < move->choices.count ? move->choices.items[i] : 0);
    return same;
}

static const GraphEdge *edge_of(int from, const Move *move) {
    size_t first = from == GRAPH_START ? 0 : graph.states.items[from].first_edge;
    for (size_t e = first; e < graph.edges.count && graph.edges.items[e].from == from; e++)
        if (is_move(&graph.edges.items[e].move, move))
            return &graph.edges.items[e];
    return nullptr;
}

/* A property with a memory fails on a run and not in a state, so it marks where its counterexample ends or loops. */
static void mark(int number, const Violation *violation) {
    GraphState *state = &graph.states.items[number];
    ARRAY_EACH(known, state->flaws)
        if (known->property && strcmp(known->property, violation->property) == 0)
            return;
    GraphFlaw flaw = {.fault = violation->fault, .property = violation->property};
    snprintf(flaw.fault.message, sizeof flaw.fault.message, "it fails on a run that %s this state",
             violation->is_lasso ? "keeps coming back to" : "ends in");
    ARRAY_PUSH(state->flaws, flaw);
}

static GraphRun follow(const Violation *violation) {
    GraphRun run = {};
    int state = GRAPH_START;
    for (size_t i = 0; i < violation->moves.count; i++) {
        const Move *move = &violation->moves.items[i];
        if (!actor_is_watcher(move->actor)) {
            const GraphEdge *edge = edge_of(state, move);
            if (!edge)
                break;
            ARRAY_PUSH(run, (size_t)(edge - graph.edges.items));
            state = edge->to;
        }
        if (violation->property && i >= (violation->is_lasso ? violation->loop : violation->moves.count - 1))
            mark(state, violation);
    }
    return run;
}

static void find(void) {
    ARRAY_EACH(violation, report->violations)
        give_up_if_endless(&violation->fault);
    heap_follow();
    machine_rewind();
    meet_new_cells();
    try_steps(GRAPH_START, ACTOR_MAIN);
    for (size_t state = 0; state < graph.states.count; state++)
        expand((int)state);
    for (size_t state = 0; state < graph.states.count; state++)
        describe_state((int)state);
    ARRAY_EACH(edge, graph.edges)
        describe_move(edge->from, &edge->move, &(Fault){});
    ARRAY_EACH(violation, report->violations)
        ARRAY_PUSH(graph.runs, follow(violation));
    limits_poll();
}

const StateGraph *state_graph_find(const Options *given, const Report *checked) {
    options = given;
    report = checked;
    if (report->is_replay || report->error || limits_reason()) {
        graph.missing = report->is_replay ? "a replay follows only one run"
                        : report->error   ? "the program cannot be checked"
                                          : limits_reason();
        return &graph;
    }
    limits_open(&(Options){.max_time = GRAPH_MAX_SECONDS, .max_memory = options->max_memory});
    if (attempt_run(find) != ATTEMPT_RETURNED && !graph.missing)
        graph.missing = limits_seconds() < GRAPH_MAX_SECONDS
                            ? limits_reason()
                            : alloc_printf("it takes more than %d seconds to find", GRAPH_MAX_SECONDS);
    limits_close();
    if (graph.missing)
        graph = (StateGraph){.missing = graph.missing};
    return &graph;
}
