#include "graph.h"

#include <stdlib.h>
#include <string.h>

#include "base/intern.h"

Graph graph;

/* A state is a vector, by CellId, of each cell's exclusive or with its initial value. Zeros at its end are left off,
 * so it stays the same when more cells appear. */
typedef ARRAY(uint64_t) Vector;
static InternTable vectors;
static Vector initial, source, target;

/* Nothing has set a cell that has just appeared, so it still has its initial value. */
static void meet_new_cells(void) {
    while (initial.count <= machine_cell_count()) {
        ARRAY_PUSH(initial, initial.count ? machine_get((CellId)initial.count) : 0);
        ARRAY_PUSH(source, 0);
        ARRAY_PUSH(target, 0);
    }
}

void graph_load(size_t state) {
    uint32_t id = (uint32_t)state + 1;
    meet_new_cells();
    memset(source.items, 0, source.count * sizeof *source.items);
    memcpy(source.items, intern_bytes(&vectors, id), intern_size(&vectors, id));
    for (CellId cell = 1; cell < source.count; cell++)
        machine_set(cell, source.items[cell] ^ initial.items[cell]);
}

static size_t add_target(const Step *step, size_t depth) {
    meet_new_cells();
    size_t count = source.count;
    memcpy(target.items, source.items, count * sizeof *source.items);
    ARRAY_EACH(change, step->changes)
        target.items[change->cell] = change->value ^ initial.items[change->cell];
    while (count > 1 && !target.items[count - 1])
        count--;
    size_t state = intern(&vectors, target.items, count * sizeof *target.items) - 1;
    if (state == graph.states.count)
        ARRAY_PUSH(graph.states, (State){.depth = depth});
    return state;
}

static Edge new_edge(const Step *step, Actor task, size_t state) {
    size_t first = graph.choices.count;
    ARRAY_EACH(choice, step->choices)
        ARRAY_PUSH(graph.choices, *choice);
    return (Edge){state, task, first, graph.choices.count, !step->next};
}

static void add_flaw(Flaw flaw) {
    ARRAY_EACH(known, graph.flaws) {
        if (known->kind == flaw.kind && known->line == flaw.line && known->watcher == flaw.watcher) {
            if (flaw.steps < known->steps)
                known->steps = flaw.steps;
            return;
        }
    }
    ARRAY_PUSH(graph.flaws, flaw);
}

static void add_fault(const Fault *fault, Actor actor, size_t steps) {
    int watcher = actor_watcher(actor);
    add_flaw((Flaw){fault->kind, watcher < 0 ? fault->place.line : 0, watcher, steps});
}

/* Takes an actor's step under all its choices, from a state at this depth. Returns whether it can step at all. */
static bool take_steps(Actor actor, size_t depth) {
    bool is_task = actor < MAX_TASKS, moves = false;
    Choices choices = {};
    const Step *step;
    do {
        step = machine_step(actor, &choices);
        machine_retract();
        moves |= step->outcome != STEP_BLOCKED && step->outcome != STEP_ABSENT;
        if (step->outcome == STEP_FAULTED)
            add_fault(&step->fault, actor, depth + is_task);
        else if (step->outcome == STEP_DONE && is_task)
            ARRAY_PUSH(graph.edges, new_edge(step, actor, add_target(step, depth + 1)));
        else if (step->outcome == STEP_DONE && actor == ACTOR_MAIN)
            ARRAY_PUSH(graph.entries, new_edge(step, actor, add_target(step, depth)));
    } while (machine_next_choices(step, 0, &choices));
    free(choices.items);
    return moves;
}

static void expand(size_t state) {
    size_t depth = graph.states.items[state].depth, first_edge = graph.edges.count;
    graph_load(state);
    for (int watcher = 0; watcher < machine_watcher_count(); watcher++)
        take_steps(ACTOR_WATCHER + watcher, depth);
    bool moves = false;
    for (Actor task = 0; task < machine_task_count(); task++)
        moves |= take_steps(task, depth);
    graph.states.items[state] = (State){depth, first_edge, graph.edges.count};
    if (moves)
        return;
    Halt halt = machine_halt();
    if (halt == HALT_DEADLOCK || (halt == HALT_MAIN_RESUMES && !take_steps(ACTOR_MAIN, depth)))
        add_flaw((Flaw){FAULT_DEADLOCK, 0, -1, depth});
}

bool graph_build(size_t max_states) {
    if (!take_steps(ACTOR_MAIN, 0))
        add_flaw((Flaw){FAULT_DEADLOCK, 0, -1, 0});
    for (size_t state = 0; state < graph.states.count; state++) {
        if (graph.states.count > max_states)
            return false;
        expand(state);
    }
    return true;
}
