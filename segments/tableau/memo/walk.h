/* walk.h: a batch of states on its way down the actors' tries, a level at a time so that their loads overlap.
 * It changes nothing that is shared, so several threads may walk at once, each with its own Walk. */
#ifndef TABLEAU_MEMO_WALK_H
#define TABLEAU_MEMO_WALK_H

#include "tableau/memo/promotion.h"
#include "tableau/memo/tries.h"

typedef struct {
    uint32_t source;
    Link link;
} Miss;

typedef ARRAY(Miss) Misses;
typedef ARRAY(Actor) Actors;

/* What has been done for one actor. */
typedef struct {
    uint64_t asked, hits; /* states that its trie was asked about, and edges that it gave */
    Expense expense;
} Tally;

/* Empty when zeroed. */
typedef struct {
    Misses missed;        /* the steps that are left to be run */
    ARRAY(Tally) tallies; /* in the order of the actors, since they were last emptied */
    Bench bench;
    uint64_t cycles; /* so far, roughly */

    /* Working space: a cursor for each state, and one more for each way out of a fork. */
    size_t count, capacity;
    uint32_t *sources, *homes;
    Link *links;
} Walk;

/* Replaces the edges and failures with those of the actors' steps that are remembered. Needs a tries_refresh after any
 * step has been run. */
void walk_tries(Walk *walk, Batch batch, const Actors *actors, Edges *edges);

/* Adds to the edges, failures and misses those of one state, from a link on. */
void walk_state(Walk *walk, const Trie *trie, Link link, Batch batch, uint32_t source, Edges *edges);

/* The first link on a state's way that tests none of its bits. */
Link walk_tests(const Trie *trie, Link link, const Word *state);

#endif
