/* reduction.h: partial-order reduction, by joining a task's private steps to the step before them.
 *
 * A step is private if nobody else can tell that it was taken, or affect it. Which steps are is learnt from footprints,
 * assumed from reduction_begin on, and checked against every step that is run. One that contradicts an assumption ends
 * the attempt as outdated. docs/reduction.md argues why that keeps every deadlock, fault, invariant and cover. */
#ifndef TABLEAU_GRAPH_REDUCTION_H
#define TABLEAU_GRAPH_REDUCTION_H

#include "tableau/graph/labels.h"
#include "tableau/store/packing.h"

typedef enum { REDUCTION_OFF, REDUCTION_LEARNING, REDUCTION_ON } ReductionState;
extern ReductionState reduction_state;

/* Starts to learn for a new search, or not. */
void reduction_open(bool enabled);

/* Returns whether any step is taken to be private. If so, the memo is emptied, and the search must start again. */
bool reduction_begin(void);

/* Learns from a step that has been run and retracted, unless the reduction is off. */
void reduction_observe(Actor actor, const Step *step);

/* Whether it would learn nothing from an actor's read of a cell, or from a change of one. A step of which that is true
 * throughout need not be observed. */
bool reduction_has_seen_read(Actor actor, CellId cell);
bool reduction_has_seen_change(CellId cell);

/* Whether a task that is at this segment may be about to take a private step. */
bool reduction_may_join(const cbc__segment *segment);

/* Takes a task's next steps in `state` for as long as they are private, up to a limit. Adds them to the label, and
 * their footprints to `reads` unless that is null. Leaves some state loaded. False if a footprint is not complete. */
bool reduction_join(Actor task, Word *state, Label *label, CellList *reads);

#endif
