#include "ltl/reduce.h"

#include <stdlib.h>
#include <string.h>

#include "ltl/budget.h"
#include "ltl/merge.h"

typedef struct {
    BddSet pending; /* on all of its inner edges */
    bool useful;    /* it accepts some run */
} Component;

static void find_useful(const Automaton *automaton, const uint32_t *number, Component *components) {
    for (uint32_t state = 0; state < automaton->count; state++) {
        Component *own = &components[number[state]];
        ARRAY_EACH(arc, automaton->items[state]) {
            if (number[arc->to] == number[state])
                own->pending = bdd_intersection(own->pending, arc->pending);
        }
        own->useful = own->pending == ACCEPTING;
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t state = automaton->count; state--;) {
            budget_spend(automaton->items[state].count);
            ARRAY_EACH(arc, automaton->items[state]) {
                if (components[number[arc->to]].useful && !components[number[state]].useful)
                    changed = components[number[state]].useful = true;
            }
        }
    }
}

/* Drops the states that accept nothing. No run takes an edge between components twice, so any set of promises will do
 * there: it gets `passing`. */
static void prune(Automaton *automaton, BddSet passing) {
    uint32_t *number = automaton_components(automaton);
    Component *components = alloc_zeroed(automaton->count, sizeof *components);
    find_useful(automaton, number, components);
    for (uint32_t state = 0; state < automaton->count; state++) {
        ARRAY_EACH(arc, automaton->items[state]) {
            const Component *target = &components[number[arc->to]];
            if (!target->useful)
                arc->guard = BDD_FALSE;
            else if (number[arc->to] != number[state])
                arc->pending = automaton_is_sink(automaton, arc->to) ? ACCEPTING : passing;
            else if (target->pending != ACCEPTING)
                arc->pending = REJECTING;
        }
    }
    free(number);
    free(components);
    automaton_compact(automaton, nullptr);
}

/* Finds the states that, whatever they read, can come to take an accepting edge into one of the `goals`. */
static void attract(const Automaton *automaton, const bool *goals, bool *attracted) {
    memset(attracted, 0, automaton->count);
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t state = automaton->count; state--;) {
            if (attracted[state] || !goals[state])
                continue;
            Bdd covered = BDD_FALSE;
            budget_spend(automaton->items[state].count + 1);
            ARRAY_EACH(arc, automaton->items[state]) {
                if (attracted[arc->to] || (arc->pending == ACCEPTING && goals[arc->to]))
                    covered = bdd_or(covered, arc->guard);
            }
            if (covered == BDD_TRUE)
                changed = attracted[state] = true;
        }
    }
}

/* Makes one sink of the states that can accept for ever whatever they read: the winners of a Büchi game. */
static void gather_sink(Automaton *automaton) {
    size_t count = automaton->count;
    bool *goals = alloc_zeroed(count, sizeof *goals), *winners = alloc_zeroed(count, sizeof *winners);
    memset(winners, true, count);
    while (memcmp(goals, winners, count) != 0)
        attract(automaton, memcpy(goals, winners, count), winners);
    uint32_t *substitute = alloc_zeroed(count, sizeof *substitute), sink = UINT32_MAX;
    for (uint32_t state = 0; state < count; state++) {
        Arcs *arcs = &automaton->items[state];
        if (winners[state] && sink == UINT32_MAX) {
            sink = state;
            arcs->count = 0;
            ARRAY_PUSH(*arcs, (Arc){sink, ACCEPTING, BDD_TRUE});
        }
        substitute[state] = winners[state] ? sink : state;
        Bdd settled = BDD_FALSE;
        ARRAY_EACH(arc, *arcs)
            settled = winners[arc->to] ? bdd_or(settled, arc->guard) : settled;
        ARRAY_EACH(arc, *arcs)
            arc->guard = winners[arc->to] ? arc->guard : bdd_minus(arc->guard, settled);
    }
    automaton_compact(automaton, substitute);
    free(goals);
    free(winners);
    free(substitute);
}

/* Which states look alike depends on what the edges between components carry, so it pays to try both extremes. */
static void merge(Automaton *automaton, BddSet passing) {
    prune(automaton, passing);
    merge_bisimilar(automaton);
    merge_similar(automaton);
    prune(automaton, REJECTING);
}

void reduce_automaton(Automaton *automaton) {
    prune(automaton, REJECTING);
    gather_sink(automaton);
    for (size_t before = SIZE_MAX; automaton->count < before;) {
        before = automaton->count;
        merge(automaton, REJECTING);
        if (!automaton_is_finitary(automaton))
            merge(automaton, ACCEPTING);
        gather_sink(automaton);
    }
    prune(automaton, REJECTING);
}
