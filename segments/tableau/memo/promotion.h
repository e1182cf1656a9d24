/* promotion.h: whether an actor's steps are given by its trie or by a circuit. The cheaper one is used, by a count of
 * the work that each does, not by a clock.
 *
 * An actor's steps are lifted once its trie has cost as much as that will. From then on the trie answers only where
 * the circuit doubts, and when that has cost as much again, they are lifted anew. A trie gets cheaper as it fills, so
 * it is given another trial now and then. */
#ifndef TABLEAU_MEMO_PROMOTION_H
#define TABLEAU_MEMO_PROMOTION_H

#include "tableau/circuits/circuit.h"

extern const Circuit *promotion_circuits[ACTOR_COUNT]; /* null while the trie is used */
extern size_t promotion_batch;                         /* states, below which a batch goes to the tries */

/* For tests, `eager` has circuits made early and used always. */
void promotion_open(bool eager);

/* About how many cycles an actor's steps took, in some batches that were large enough. */
typedef struct {
    uint64_t states, in_circuit, in_trie; /* the last includes the steps that were run */
} Expense;

/* It may lift the actor's steps, so it must run alone. */
void promotion_charge(Actor actor, Expense expense);

/* Whether some trie has gone on trial since this was last asked. */
bool promotion_began_trial(void);

/* Drops the circuits that have become wrong, given how much of packing.widened has been dealt with. */
void promotion_refresh(size_t widenings_seen);
void promotion_clear(void);

#endif
