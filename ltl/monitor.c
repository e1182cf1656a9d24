#include "ltl/monitor.h"

#include <stdlib.h>

#include "base/intern.h"
#include "ltl/budget.h"
#include "ltl/reduce.h"

/* The successors of a set of states, wherever the guard holds. */
typedef struct {
    Bdd guard;
    BddSet states;
} Branch;

typedef ARRAY(Branch) Branches;

typedef struct {
    const Automaton *source;
    Automaton result;
    InternTable subsets; /* the sink's is BDD_FALSE, the set of all */
    size_t allowance;    /* of the budget */
} Construction;

static bool is_affordable(const Construction *construction) {
    return budget_spent() < construction->allowance && construction->subsets.strings.count < BUDGET_STATES;
}

static BddSet subset_of(const Automaton *automaton, uint32_t state) {
    return automaton_is_sink(automaton, state) ? BDD_FALSE : bdd_variable(state);
}

/* Adds the target to the branches wherever the guard holds, splitting those where it holds only in part. */
static void split(Branches *branches, Bdd guard, BddSet target) {
    budget_spend(branches->count);
    for (size_t i = branches->count; i--;) {
        Branch whole = branches->items[i], taken = {bdd_and(whole.guard, guard), bdd_and(whole.states, target)};
        if (taken.guard == BDD_FALSE || taken.states == whole.states)
            continue;
        branches->items[i] = taken;
        if (taken.guard != whole.guard)
            ARRAY_PUSH(*branches, (Branch){bdd_minus(whole.guard, guard), whole.states});
    }
}

static uint32_t state_of(Construction *construction, BddSet subset) {
    return automaton_state_for(&construction->result, &construction->subsets, &subset, sizeof subset);
}

static void expand(Construction *construction, uint32_t state) {
    BddSet subset = *(const BddSet *)intern_bytes(&construction->subsets, state + 1);
    Branches branches = {};
    ARRAY_PUSH(branches, (Branch){BDD_TRUE, subset == BDD_FALSE ? BDD_FALSE : BDD_TRUE});
    for (; subset > BDD_TRUE; subset = bdd_node(subset).high) {
        ARRAY_EACH(arc, construction->source->items[bdd_node(subset).variable]) {
            if (is_affordable(construction))
                split(&branches, arc->guard, subset_of(construction->source, arc->to));
        }
    }
    ARRAY_EACH(branch, branches) {
        if (branch->states == BDD_TRUE || !is_affordable(construction))
            continue;
        Arc arc = {state_of(construction, branch->states), branch->states == BDD_FALSE ? ACCEPTING : REJECTING,
                   branch->guard};
        ARRAY_PUSH(construction->result.items[state], arc);
    }
    automaton_tidy(&construction->result.items[state]);
    free(branches.items);
}

/* Whether some subset is sure to reach the sink, so that a run can be refuted there already. It is enough to look one
 * step ahead: if any subset is sure to, then one is sure to in a single step. */
static bool foresees_sink(const Automaton *automaton) {
    for (uint32_t state = 0; state < automaton->count; state++) {
        ARRAY_EACH(arc, automaton->items[state]) {
            if (arc->to != state && arc->guard == BDD_TRUE && automaton_is_sink(automaton, arc->to))
                return true;
        }
    }
    return false;
}

void monitor_determinise(Automaton *automaton) {
    Construction construction = {.source = automaton,
                                 .allowance = budget_spent() + (BUDGET_STEPS - budget_spent()) / 16};
    Automaton *result = &construction.result;
    state_of(&construction, subset_of(automaton, 0));
    for (uint32_t state = 0; state < result->count && is_affordable(&construction); state++)
        expand(&construction, state);
    if (is_affordable(&construction)) {
        bool sooner = foresees_sink(result);
        reduce_automaton(result);
        if (sooner || result->count <= automaton->count) {
            automaton_free(automaton);
            *automaton = *result;
            *result = (Automaton){};
        }
    }
    automaton_free(result);
    intern_free(&construction.subsets);
}
