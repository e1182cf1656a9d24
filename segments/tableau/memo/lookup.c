#include "tableau/memo/lookup.h"

#include "tableau/store/subset.h"

enum { MISS_CYCLES = 1000 }; /* about what it takes to run a step */

static void ask_trie(Walk *walk, Batch batch, Actor actor, Tally *tally, Edges *edges) {
    size_t before = edges->count, missed = walk->missed.count;
    size_t cycles = walk_batch(walk, &tries[actor], batch, edges);
    tally->asked += batch.count;
    tally->hits += edges->count - before;
    if (batch.count >= promotion_batch) {
        tally->expense.states += batch.count;
        tally->expense.in_trie += cycles + MISS_CYCLES * (walk->missed.count - missed);
    }
}

/* For the part of the batch that is on the bench. */
static void ask_circuit(Lookup *lookup, Batch batch, Actor actor, Tally *tally, Edges *edges) {
    Walk *walk = &lookup->walk;
    Lanes doubted;
    tally->expense.in_circuit += circuit_run(promotion_circuits[actor], &lookup->bench, edges, &doubted);
    size_t before = edges->count, missed = walk->missed.count, asked = 0;
    for (size_t block = 0; block < COUNT_OF(doubted.blocks); block++) {
        asked += bits_count(doubted.blocks[block]);
        SUBSET_EACH(lane, doubted.blocks[block], block)
            walk_state(walk, &tries[actor], tries[actor].root, batch, (uint32_t)(lookup->bench.first + lane), edges);
    }
    tally->asked += asked;
    tally->hits += edges->count - before;
    tally->expense.states += lookup->bench.batch.count;
    tally->expense.in_trie += WALK_STATE_CYCLES * asked + MISS_CYCLES * (walk->missed.count - missed);
}

void lookup_batch(Lookup *lookup, Batch batch, const Actors *actors, Edges *edges) {
    edges_clear(edges);
    lookup->walk.missed.count = 0;
    while (lookup->tallies.count < actors->count)
        ARRAY_PUSH(lookup->tallies, (Tally){});
    bool is_large = batch.count >= promotion_batch;
    for (size_t i = 0; i < actors->count; i++)
        if (!is_large || !promotion_circuits[actors->items[i]])
            ask_trie(&lookup->walk, batch, actors->items[i], &lookup->tallies.items[i], edges);
    for (size_t first = 0; is_large && first < batch.count; first += LANES) {
        bench_set(&lookup->bench, batch, first);
        for (size_t i = 0; i < actors->count; i++)
            if (promotion_circuits[actors->items[i]])
                ask_circuit(lookup, batch, actors->items[i], &lookup->tallies.items[i], edges);
    }
}

void lookup_one(Walk *walk, Batch batch, const Actors *actors, Edges *edges) {
    edges_clear(edges);
    walk->missed.count = 0;
    ARRAY_EACH(actor, *actors) {
        Trie *trie = &tries[*actor];
        trie->walks++;
        trie->account.asked++;
        Link link = walk_tests(trie, trie->root, batch.states);
        if (link_kind(link) == LINK_UNKNOWN) { /* the usual case, which need not pay for a call */
            ARRAY_PUSH(walk->missed, (Miss){0, link});
        } else if (link != LINK_NOTHING) {
            size_t before = edges->count;
            walk_state(walk, trie, link, batch, 0, edges);
            trie->account.hits += edges->count - before;
        }
    }
}

void lookup_settle(Lookup *lookup, const Actors *actors) {
    for (size_t i = 0; i < lookup->tallies.count && i < actors->count; i++) {
        Trie *trie = &tries[actors->items[i]];
        Tally *tally = &lookup->tallies.items[i];
        trie->walks += tally->asked;
        trie->account.asked += tally->asked;
        trie->account.hits += tally->hits;
        if (tally->expense.states)
            promotion_charge(actors->items[i], tally->expense);
        *tally = (Tally){};
    }
}
