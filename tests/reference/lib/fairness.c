#include "fairness.h"

#include <err.h>

#include "base/intern.h"

/* The debt of a task to take an outcome at a call of cbc_choose_fair, or with no call, to step. */
static uint64_t debt(Actor task, uintptr_t site, int outcome) {
    static InternTable debts;
    uintptr_t key[] = {(uintptr_t)task, site, (uintptr_t)outcome};
    uint32_t bit = FORMULA_DEBTS + intern(&debts, key, sizeof key) - 1;
    if (bit >= 64)
        errx(2, "the program has too many fair choices");
    return UINT64_C(1) << bit;
}

static const Choice *choices_of(const Edge *edge) { return graph.choices.items + edge->first_choice; }

/* Another edge of the task shows what could have been chosen at each call up to the first where the two differ. */
static uint64_t outcomes_offered(const Edge *edge, const Edge *other) {
    uint64_t offered = 0;
    for (size_t i = 0; i < edge->end_choice - edge->first_choice; i++) {
        const Choice *taken = choices_of(edge) + i, *possible = choices_of(other) + i;
        if (taken->fair_site)
            offered |= debt(edge->task, taken->fair_site, possible->value);
        if (taken->value != possible->value)
            break;
    }
    return offered;
}

/* A task that ends owes no outcome, even if its id is used again. */
static uint64_t all_outcomes(Actor task) {
    static uint64_t outcomes[ACTOR_COUNT];
    static bool known;
    for (size_t e = 0; !known && e < graph.edges.count; e++)
        outcomes[graph.edges.items[e].task] |= outcomes_offered(&graph.edges.items[e], &graph.edges.items[e]);
    known = true;
    return outcomes[task];
}

Debts fairness_debts(const State *source, const Edge *edge, Assumption assumption) {
    if (assumption == UNFAIR)
        return (Debts){};
    Debts debts = {0, outcomes_offered(edge, edge) | debt(edge->task, 0, 0)};
    if (edge->ends)
        debts.pays |= all_outcomes(edge->task);
    uint64_t enabled = 0, everyone = 0;
    for (Actor task = 0; task < machine_task_count(); task++)
        everyone |= debt(task, 0, 0);
    for (const Edge *other = graph.edges.items + source->first_edge; other < graph.edges.items + source->end_edge;
         other++) {
        enabled |= debt(other->task, 0, 0);
        if (other->task == edge->task)
            debts.owes |= outcomes_offered(edge, other);
    }
    if (assumption != NO_TASK_FAIRNESS)
        debts.owes |= enabled;
    if (assumption == WEAK_FAIRNESS)
        debts.pays |= everyone & ~enabled;
    return debts;
}

Arcs fairness_arcs(Assumption assumption) {
    Arcs arcs = {};
    for (size_t source = 0; source < graph.states.count; source++) {
        const State *state = &graph.states.items[source];
        if (state->first_edge == state->end_edge)
            ARRAY_PUSH(arcs, (Arc){source, source, {}});
        for (const Edge *edge = graph.edges.items + state->first_edge; edge < graph.edges.items + state->end_edge;
             edge++)
            ARRAY_PUSH(arcs, (Arc){source, edge->target, fairness_debts(state, edge, assumption)});
    }
    return arcs;
}
