#include "tableau/scout.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "tableau/attempt.h"
#include "tableau/graph/product.h"
#include "tableau/graph/reduction.h"
#include "tableau/graph/starts.h"
#include "tableau/memo/self_check.h"
#include "tableau/store/layout.h"
#include "tableau/store/tree.h"

enum { WALKERS = 16, MAX_STEPS = 1024, MAX_EDGES = 1 << 19, OBSERVED = 4 };

static bool scouted;

static size_t threshold(void) {
    const char *text = getenv("CBC_SCOUT_AT");
    long given = text ? strtol(text, nullptr, 10) : 0;
    return given > 0 && given < INT_MAX ? (size_t)given : SELF_CHECK ? 2 : SCOUT_USUALLY_AT;
}

size_t scout_open(void) {
    scouted = false;
    return threshold();
}

bool scout_is_done(void) { return scouted; }

static void wander(void) {
    static Product product;
    static ARRAY(Word) states;
    ARRAY_RESERVE(states, WALKERS * packing.width);
    uint64_t seed = 0;
    uint32_t ways[WALKERS] = {};
    for (size_t step = 0, steps = least(2 * threshold(), MAX_STEPS), met = 0; step < steps && met < MAX_EDGES; step++) {
        for (size_t walker = 0; walker < WALKERS; walker++)
            if (!ways[walker])
                starts_pack(hash_draw(&seed, (uint32_t)starts_count()), states.items + walker * packing.width);
        const Edges *edges = product_expand(&product, (Batch){states.items, WALKERS});
        met += edges->count;
        for (int i = 0; i < OBSERVED && edges->count; i++) {
            size_t e = hash_draw(&seed, (uint32_t)edges->count);
            layout_observe(states.items + edges->sources[e] * packing.width, edges_target(edges, e));
        }

        /* Each walker keeps its k-th edge with a chance of 1 in k, and so takes any with an even chance. */
        memset(ways, 0, sizeof ways);
        for (size_t e = 0; e < edges->count; e++)
            if (hash_draw(&seed, ++ways[edges->sources[e]]) == 0)
                memcpy(states.items + edges->sources[e] * packing.width, edges_target(edges, e),
                       packing.width * sizeof(Word));
    }
}

/* Each restart leaves more room than the last, so that there are few. */
void scout_widen(void) {
    layout_spread(packing.width + (scouted ? packing.width / 4 + 1 : packing.width));
    tries_clear();
}

void scout(void) {
    AttemptEnd end;
    while ((end = attempt_run(wander)) == ATTEMPT_OVERFLOWED)
        scout_widen();
    scouted = true;
    if (end != ATTEMPT_RETURNED)
        attempt_end(end);
    bool rearranged = packing_drop_dictionaries() || packing.width > 1 || packing.bits > TREE_SHORT_KEY;
    if (rearranged) {
        layout_cluster();
        tries_clear();
    }
    if (reduction_begin() || rearranged)
        attempt_end(ATTEMPT_OUTDATED);
}
