#include "ltl/automaton.h"

#include <stdlib.h>

#include "ltl/budget.h"

uint32_t automaton_state_for(Automaton *automaton, InternTable *keys, const void *key, size_t size) {
    uint32_t state = intern(keys, key, size) - 1;
    budget_check_states(state + 1);
    if (state == automaton->count)
        ARRAY_PUSH(*automaton, (Arcs){});
    return state;
}

void automaton_free(Automaton *automaton) {
    ARRAY_EACH(arcs, *automaton)
        free(arcs->items);
    free(automaton->items);
    *automaton = (Automaton){};
}

static int compare_arcs(const void *one, const void *other) {
    const Arc *a = one, *b = other;
    if (a->to != b->to)
        return a->to < b->to ? -1 : 1;
    return (a->pending < b->pending) - (a->pending > b->pending);
}

void automaton_tidy(Arcs *arcs) {
    budget_spend(10 * arcs->count + 1);
    if (arcs->count > 1)
        qsort(arcs->items, arcs->count, sizeof(Arc), compare_arcs);
    size_t kept = 0;
    ARRAY_EACH(arc, *arcs) {
        if (kept && compare_arcs(&arcs->items[kept - 1], arc) == 0)
            arcs->items[kept - 1].guard = bdd_or(arcs->items[kept - 1].guard, arc->guard);
        else if (arc->guard != BDD_FALSE)
            arcs->items[kept++] = *arc;
    }
    arcs->count = kept;
}

void automaton_compact(Automaton *automaton, const uint32_t *substitute) {
    uint32_t *order = alloc_zeroed(automaton->count, sizeof *order);
    uint32_t *rank = alloc_zeroed(automaton->count, sizeof *rank); /* from 1; 0 until it is reached */
    uint32_t reached = 0;
    order[0] = substitute ? substitute[0] : 0;
    rank[order[0]] = ++reached;
    Automaton compact = {};
    for (uint32_t state = 0; state < reached; state++) {
        Arcs arcs = {};
        ARRAY_EACH(arc, automaton->items[order[state]]) {
            uint32_t to = substitute ? substitute[arc->to] : arc->to;
            if (arc->guard == BDD_FALSE)
                continue;
            if (!rank[to]) {
                order[reached] = to;
                rank[to] = ++reached;
            }
            ARRAY_PUSH(arcs, (Arc){rank[to] - 1, arc->pending, arc->guard});
        }
        automaton_tidy(&arcs);
        ARRAY_PUSH(compact, arcs);
    }
    free(order);
    free(rank);
    automaton_free(automaton);
    *automaton = compact;
}

bool automaton_is_sink(const Automaton *automaton, uint32_t state) {
    const Arc *arc = automaton->items[state].items;
    return automaton->items[state].count == 1 && arc->to == state && arc->guard == BDD_TRUE &&
           arc->pending == ACCEPTING;
}

bool automaton_is_finitary(const Automaton *automaton) {
    ARRAY_EACH(arcs, *automaton) {
        ARRAY_EACH(arc, *arcs) {
            if (arc->pending != REJECTING && !automaton_is_sink(automaton, arc->to))
                return false;
        }
    }
    return true;
}

/* Tarjan's algorithm (1972). */
typedef struct {
    const Automaton *automaton;
    uint32_t *component;
    uint32_t *low; /* 0 before a state's visit, and UINT32_MAX once it has its component */
    uint32_t *stack;
    uint32_t height, component_count;
} Components;

static void visit(Components *search, uint32_t state) {
    uint32_t base = search->height;
    search->stack[search->height] = state;
    search->low[state] = ++search->height;
    ARRAY_EACH(arc, search->automaton->items[state]) {
        if (!search->low[arc->to])
            visit(search, arc->to);
        if (search->low[arc->to] < search->low[state])
            search->low[state] = search->low[arc->to];
    }
    if (search->low[state] <= base)
        return;
    while (search->height > base) {
        uint32_t member = search->stack[--search->height];
        search->component[member] = search->component_count;
        search->low[member] = UINT32_MAX;
    }
    search->component_count++;
}

uint32_t *automaton_components(const Automaton *automaton) {
    Components search = {.automaton = automaton,
                         .component = alloc_zeroed(automaton->count, sizeof(uint32_t)),
                         .low = alloc_zeroed(automaton->count, sizeof(uint32_t)),
                         .stack = alloc_zeroed(automaton->count, sizeof(uint32_t))};
    for (uint32_t state = 0; state < automaton->count; state++)
        if (!search.low[state])
            visit(&search, state);
    free(search.low);
    free(search.stack);
    return search.component;
}
