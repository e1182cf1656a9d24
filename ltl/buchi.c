#include "ltl/buchi.h"

#include <stdlib.h>

#include "base/intern.h"

typedef struct {
    uint32_t state;
    BddSet awaited; /* in this round; the first is next */
} Pair;

/* What is still awaited after an edge. */
static BddSet advance(BddSet awaited, BddSet pending) {
    while (awaited != BDD_TRUE && !bdd_subset(bdd_variable(bdd_node(awaited).variable), pending))
        awaited = bdd_node(awaited).high;
    return awaited;
}

/* The promises that each component puts off. The caller frees them. */
static BddSet *promises_of(const Automaton *automaton, const uint32_t *component) {
    BddSet *promises = alloc_zeroed(automaton->count, sizeof *promises);
    for (uint32_t state = 0; state < automaton->count; state++)
        promises[state] = BDD_TRUE;
    for (uint32_t state = 0; state < automaton->count; state++) {
        ARRAY_EACH(arc, automaton->items[state]) {
            if (arc->pending != REJECTING)
                promises[component[state]] = bdd_and(promises[component[state]], arc->pending);
        }
    }
    return promises;
}

void buchi_degeneralise(Automaton *automaton) {
    uint32_t *component = automaton_components(automaton);
    BddSet *promises = promises_of(automaton, component);
    Automaton buchi = {};
    InternTable pairs = {};
    automaton_state_for(&buchi, &pairs, &(Pair){0, promises[component[0]]}, sizeof(Pair));
    for (uint32_t state = 0; state < buchi.count; state++) {
        Pair from = *(const Pair *)intern_bytes(&pairs, state + 1);
        ARRAY_EACH(arc, automaton->items[from.state]) {
            BddSet all = promises[component[arc->to]];
            bool inner = component[arc->to] == component[from.state];
            BddSet awaited = inner ? advance(from.awaited, arc->pending) : all;
            bool accepts = inner && awaited == BDD_TRUE && arc->pending != REJECTING;
            Pair to = {arc->to, accepts ? all : awaited};
            uint32_t number = automaton_state_for(&buchi, &pairs, &to, sizeof to);
            ARRAY_PUSH(buchi.items[state], (Arc){number, accepts ? ACCEPTING : REJECTING, arc->guard});
        }
        automaton_tidy(&buchi.items[state]);
    }
    intern_free(&pairs);
    free(promises);
    free(component);
    automaton_free(automaton);
    *automaton = buchi;
}
