/* memo.h: the steps of some actors from a batch of states. Most are looked up; the rest are run, and remembered.
 * These use the machine or change the tries, so they must run alone. */
#ifndef TABLEAU_MEMO_MEMO_H
#define TABLEAU_MEMO_MEMO_H

#include "tableau/memo/lookup.h"

/* Replaces the edges and failures with all of the actors'. */
void memo_expand(Lookup *lookup, Batch batch, const Actors *actors, Edges *edges);

/* Adds the steps that a look-up missed. */
void memo_run_missed(Misses *missed, Batch batch, Edges *edges);

/* Adds every step of an actor from one state of the batch that starts with the label's choices, by running it.
 * Returns whether any of them did more than block. */
bool memo_run(Batch batch, uint32_t source, Label label, Edges *edges);

#endif
