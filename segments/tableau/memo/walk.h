/* walk.h: a batch of states on its way down an actor's trie, a level at a time so that their loads overlap.
 * It changes nothing that is shared, so several threads may walk at once, each with its own Walk. */
#ifndef TABLEAU_MEMO_WALK_H
#define TABLEAU_MEMO_WALK_H

#include "tableau/graph/edges.h"
#include "tableau/memo/tries.h"

typedef struct {
    uint32_t source;
    Link link;
} Miss;

typedef ARRAY(Miss) Misses;

/* Empty when zeroed. */
typedef struct {
    Misses missed; /* the steps that are left to be run */

    /* Working space: a cursor for each state, and one more for each way out of a fork. */
    size_t count, capacity;
    size_t numbered; /* the first cursors, whose sources are their own places */
    uint32_t *sources, *homes;
    Link *links;
} Walk;

enum { WALK_STATE_CYCLES = 80 }; /* about what walk_state takes */

/* Adds to the edges, failures and misses those of a batch. Returns about how many cycles that took. */
size_t walk_batch(Walk *walk, const Trie *trie, Batch batch, Edges *edges);

/* Adds those of one state, from a link on. */
void walk_state(Walk *walk, const Trie *trie, Link link, Batch batch, uint32_t source, Edges *edges);

/* Where a table leads a state. */
Link walk_table(const Trie *trie, Link link, const Word *state);

/* The first link on a state's way that tests none of its bits. */
static inline Link walk_tests(const Trie *trie, Link link, const Word *state) {
    while (link_kind(link) == LINK_TEST || link_kind(link) == LINK_TABLE)
        link = link_kind(link) == LINK_TEST ? *test_next(link_node(trie, link), state) : walk_table(trie, link, state);
    return link;
}

#endif
