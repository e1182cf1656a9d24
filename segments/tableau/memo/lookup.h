/* lookup.h: the steps from a batch of states that need not be run, from each actor's circuit or its trie.
 * Several threads may look up at once, each with its own Lookup. */
#ifndef TABLEAU_MEMO_LOOKUP_H
#define TABLEAU_MEMO_LOOKUP_H

#include "tableau/memo/promotion.h"
#include "tableau/memo/walk.h"

typedef ARRAY(Actor) Actors;

/* What has been done for one actor. */
typedef struct {
    uint64_t asked, hits; /* states that its trie was asked about, and edges that it gave */
    Expense expense;
} Tally;

/* Empty when zeroed. */
typedef struct {
    Walk walk;
    Bench bench;
    ARRAY(Tally) tallies; /* in the order of the actors, since they were last settled */
} Lookup;

/* Replaces the edges, the failures and the walk's misses with the actors'. Needs a tries_refresh after any step has
 * been run. */
void lookup_batch(Lookup *lookup, Batch batch, const Actors *actors, Edges *edges);

/* The same for a batch of one state, as in a thin graph, where tallies would cost more than the walk. It must run
 * alone. */
void lookup_one(Walk *walk, Batch batch, const Actors *actors, Edges *edges);

/* Credits the tries and the circuits with the tallies. It must run alone. */
void lookup_settle(Lookup *lookup, const Actors *actors);

#endif
