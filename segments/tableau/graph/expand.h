/* expand.h: the program's graph, a batch of states at a time.
 *
 * A state's edges are the steps of its tasks. The invariants' segments run beside them. Where no task can step, the
 * state is a deadlock, or else main goes on from it: to its end, which is no edge, or to another cbc_run. */
#ifndef TABLEAU_GRAPH_EXPAND_H
#define TABLEAU_GRAPH_EXPAND_H

#include "tableau/memo/memo.h"

/* Empty when zeroed. */
typedef struct {
    Edges edges;
    Lookup lookup;
    ARRAY(bool) moves;      /* by state: whether some task can step */
    size_t resumptions;     /* the edges that are main's, and so no transitions */
    ARRAY(uint32_t) halted; /* the states that were given an edge to themselves */
} Expansion;

typedef struct {
    bool invariants, allow_deadlock;
    bool stutter; /* a state with no edge gets one to itself */
} ExpandOptions;

void expand_open(ExpandOptions options);

/* Replaces the expansion's edges and failures with the batch's. */
void expand(Expansion *expansion, Batch batch);

/* The same by lookup_batch alone, for any thread. It leaves the misses in the walk, and marks as unsettled the states
 * that need more than those: where no task is known to step, or a step goes wrong in a new way. */
void expand_look_up(Expansion *expansion, Batch batch, bool *unsettled);

/* Marks as unsettled the sources of the failures that no search has reached yet. */
void expand_mark_new_failures(const Edges *edges, bool *unsettled);

/* Credits the tries with what expand_look_up found in them. It must run alone. */
void expand_count_look_ups(Expansion *expansion);

/* Replaces the edges and failures with only those that a look-up missed. */
void expand_missed(Expansion *expansion, Batch batch, Misses *missed);

#endif
