#include "tableau/memo/promotion.h"

#include <stdio.h>
#include <stdlib.h>

#include "machine/inspection.h"
#include "tableau/circuits/netlist.h"
#include "tableau/graph/reduction.h"
#include "tableau/lifting/lift.h"

enum {
    FIRST_PRICE = 1 << 19,
    BUDGET = 1 << 26,
};

typedef struct {
    uint64_t states, cycles; /* since the last review */
    uint64_t price;          /* the cycles at which the next is due */
    uint64_t trie_cost;      /* for LANES states, when it last had no circuit */
    uint64_t circuit_cost;
} Standing;

Circuit *circuits[ACTOR_COUNT];
size_t promotion_batch;

static Standing standings[ACTOR_COUNT];
static size_t widenings_seen, promoted;
static bool is_eager;

static void set_circuit(Actor actor, Circuit *circuit) {
    promoted += (size_t)(circuit != NULL) - (circuits[actor] != NULL);
    circuit_free(circuits[actor]);
    circuits[actor] = circuit;
}

void promotion_clear(void) {
    for (Actor actor = 0; actor < ACTOR_COUNT; actor++) {
        set_circuit(actor, NULL);
        standings[actor] = (Standing){0};
    }
    widenings_seen = packing.widened.count;
}

void promotion_open(bool eager) {
    is_eager = eager;
    promotion_batch = eager ? 1 : PROMOTION_BATCH;
    promotion_clear();
}

static bool relies_on(const Circuit *circuit, CellId widened) {
    ARRAY_EACH(cell, circuit->cells)
        if (*cell == widened)
            return true;
    return false;
}

void promotion_refresh(void) {
    if (promoted && !inspection_applies())
        promotion_clear();
    for (; widenings_seen < packing.widened.count; widenings_seen++)
        for (Actor actor = 0; promoted && actor < ACTOR_COUNT; actor++)
            if (circuits[actor] && relies_on(circuits[actor], packing.widened.items[widenings_seen]))
                set_circuit(actor, NULL);
}

static void review(Actor actor, Standing *standing) {
    uint64_t cost = standing->cycles * LANES / standing->states;
    standing->states = standing->cycles = 0;
    if (!circuits[actor])
        standing->trie_cost = cost;
    if (!circuits[actor] && cost <= standing->circuit_cost && !is_eager)
        return;
    Circuit *fresh = lift(actor, BUDGET);
    bool is_same = circuits[actor] && fresh->cycles == circuits[actor]->cycles &&
                   fresh->tables.words.count == circuits[actor]->tables.words.count;
    standing->circuit_cost = fresh->cycles + 60 * fresh->exits.count + (is_same ? cost : 0);
    standing->price = is_same ? 2 * standing->price : netlist_effort;
    if (getenv("LIFT_DEBUG")) {
        size_t patches = 0;
        ARRAY_EACH(exit, fresh->exits)
            patches += exit->patches.count;
        fprintf(stderr,
                "actor %d: had %d cost %lu trie %lu; gates %zu cycles %u exits %zu patches %zu effort %zu same %d\n",
                actor, !!circuits[actor], cost, standing->trie_cost, fresh->gates.count, fresh->cycles,
                fresh->exits.count, patches, netlist_effort, is_same);
    }
    set_circuit(actor, fresh);
    if (standing->circuit_cost >= standing->trie_cost && !is_eager && !getenv("LIFT_ALWAYS"))
        set_circuit(actor, NULL);
}

void promotion_charge(Actor actor, uint64_t states, uint64_t cycles) {
    Standing *standing = &standings[actor];
    standing->states += states;
    standing->cycles += cycles;
    uint64_t price = is_eager ? standing->price / 64 : standing->price ? standing->price : FIRST_PRICE;
    if (standing->states && standing->cycles > price && reduction_state != REDUCTION_LEARNING && inspection_applies() &&
        !getenv("LIFT_NEVER")) {
        promotion_refresh();
        review(actor, standing);
    }
}
