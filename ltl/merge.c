#include "ltl/merge.h"

#include <stdlib.h>
#include <string.h>

#include "base/intern.h"
#include "ltl/budget.h"

/* Merging is optional, so it leaves most of the budget to what is not. */
static bool is_affordable(void) { return budget_spent() < BUDGET_STEPS / 3; }

/* Gives each state the first one whose edges lead to the same `blocks`. Returns how many new blocks that makes. */
static size_t refine(const Automaton *automaton, const uint32_t *blocks, uint32_t *refined) {
    InternTable signatures = {};
    uint32_t *firsts = alloc_zeroed(automaton->count, sizeof *firsts);
    Arcs signature = {};
    size_t count = 0;
    for (uint32_t state = 0; state < automaton->count; state++) {
        signature.count = 0;
        ARRAY_EACH(arc, automaton->items[state])
            ARRAY_PUSH(signature, (Arc){blocks[arc->to], arc->pending, arc->guard});
        automaton_tidy(&signature);
        uint32_t number = intern(&signatures, signature.items, signature.count * sizeof(Arc));
        if (number > count)
            firsts[count++] = state;
        refined[state] = firsts[number - 1];
    }
    free(signature.items);
    free(firsts);
    intern_free(&signatures);
    return count;
}

void merge_bisimilar(Automaton *automaton) {
    size_t count = automaton->count;
    uint32_t *blocks = alloc_zeroed(count, sizeof *blocks), *refined = alloc_zeroed(count, sizeof *refined);
    while (is_affordable() && refine(automaton, blocks, refined) < count) {
        if (memcmp(blocks, refined, count * sizeof *blocks) == 0) {
            automaton_compact(automaton, blocks);
            break;
        }
        memcpy(blocks, refined, count * sizeof *blocks);
    }
    free(blocks);
    free(refined);
}

/* A relation between states that only shrinks, from "every state simulates every other". */
typedef struct {
    size_t count;
    bool *refuted;
} Simulation;

static bool simulates(Simulation simulation, size_t better, size_t worse) {
    return !simulation.refuted[worse * simulation.count + better];
}

/* Where one of the edges, other than the given one, does as well as it. */
static Bdd matched(Simulation simulation, const Arcs *arcs, const Arc *arc) {
    Bdd guard = BDD_FALSE;
    budget_spend(arcs->count + 1);
    ARRAY_EACH(other, *arcs) {
        if (other != arc && simulates(simulation, other->to, arc->to) && bdd_subset(other->pending, arc->pending))
            guard = bdd_or(guard, other->guard);
    }
    return guard;
}

static bool matches_all(Simulation simulation, const Arcs *better, const Arcs *worse) {
    ARRAY_EACH(arc, *worse) {
        if (!is_affordable() || !bdd_implies(arc->guard, matched(simulation, better, arc)))
            return false;
    }
    return true;
}

/* Returns whether the relation became stable within the budget. */
static bool settle(const Automaton *automaton, Simulation simulation) {
    for (bool changed = true; changed && is_affordable();) {
        changed = false;
        for (size_t worse = simulation.count; worse-- && is_affordable();) {
            budget_spend(simulation.count);
            for (size_t better = simulation.count; better--;)
                if (better != worse && simulates(simulation, better, worse) &&
                    !matches_all(simulation, &automaton->items[better], &automaton->items[worse]))
                    changed = simulation.refuted[worse * simulation.count + better] = true;
        }
    }
    return is_affordable();
}

static void exploit(Automaton *automaton, Simulation simulation) {
    uint32_t *substitute = alloc_zeroed(automaton->count, sizeof *substitute);
    for (uint32_t state = 0; state < automaton->count; state++)
        while (!simulates(simulation, state, substitute[state]) || !simulates(simulation, substitute[state], state))
            substitute[state]++;
    ARRAY_EACH(arcs, *automaton) {
        ARRAY_EACH(arc, *arcs)
            arc->to = substitute[arc->to];
        automaton_tidy(arcs);
        ARRAY_EACH(arc, *arcs) {
            if (is_affordable())
                arc->guard = bdd_minus(arc->guard, matched(simulation, arcs, arc));
        }
    }
    automaton_compact(automaton, substitute);
    free(substitute);
}

void merge_similar(Automaton *automaton) {
    size_t edges = 0;
    ARRAY_EACH(arcs, *automaton)
        edges += arcs->count;
    if (edges * edges > BUDGET_STEPS / 30)
        return;
    Simulation simulation = {automaton->count, alloc_zeroed(automaton->count, automaton->count)};
    if (settle(automaton, simulation))
        exploit(automaton, simulation);
    free(simulation.refuted);
}
