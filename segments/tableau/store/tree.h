/* tree.h: the balanced memory tree, which names every packed state by one word, its key.
 *
 * A state's words are the leaves of a balanced tree. Each node below the root numbers its values: a leaf's
 * value is its word, and an inner node's is the pair of its children's numbers. States therefore share subtrees, and a
 * successor needs look-ups only on the paths that changed (Laarman, van de Pol and Weber, "Parallel recursive state
 * compression for free", 2011). The root has up to four children, and the key holds their numbers in as few bits as
 * they need; if that comes to too many, the attempt ends as outdated, and the next tree's root has fewer. A state
 * of one word is its own key. Equal states get equal keys, which stay valid until the next tree_open.
 *
 * tree_unfold, tree_find_keys and tree_finish_some_keys may run on several threads at once, each with its own Forest;
 * the others run alone. */
#ifndef TABLEAU_STORE_TREE_H
#define TABLEAU_STORE_TREE_H

#include "tableau/graph/edges.h"

enum { TREE_SHORT_KEY = 47 }; /* bits of a key that let a large store keep it in four bytes */

/* The trees of a batch of states, and of the targets of its edges. Empty when zeroed. */
typedef struct {
    size_t count;
    ARRAY(Word) states, source_keys, source_values, values, keys;
    ARRAY(uint32_t) source_numbers, numbers;
    ARRAY(uint8_t) marks;
    ARRAY(Word) changed, wanted, lacking; /* subsets of the edges; the first is one for each node */
    ARRAY(uint32_t) unfinished;           /* the edges whose targets have a node that is not in the tree yet */
} Forest;

/* Starts an empty tree for states of packing.width words. */
void tree_open(void);

/* Says that the search has come so far that long keys are better than a restart. */
void tree_settle(void);

/* The states that have these keys. They last until the forest is next unfolded. */
Batch tree_unfold(Forest *forest, const Word *keys, size_t count);

/* Finds the keys of the targets of edges from the batch that was unfolded last, by edge. An unfinished edge
 * gets its source's key. */
const Word *tree_find_keys(Forest *forest, const Edges *edges);

/* Adds the nodes that the unfinished edges need. Returns the keys of all, by edge. */
const Word *tree_finish_keys(Forest *forest, const Edges *edges);

/* Finishes those that need nothing to grow, in turns with other threads, and corrects the keys that tree_find_keys
 * returned. The rest stay unfinished. */
void tree_finish_some_keys(Forest *forest, const Edges *edges);

/* The key of any one state, whose nodes are added as needed. */
Word tree_key(const Word *state);

typedef struct {
    unsigned depth;
    size_t nodes, bytes; /* below the roots */
} TreeSize;

TreeSize tree_size(void);

#endif
