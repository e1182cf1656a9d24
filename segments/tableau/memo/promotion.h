/* promotion.h: which actors have a circuit. An actor's steps are lifted once its trie has cost as much as that will,
 * and the circuit is kept if it is the cheaper. The trie then answers only where the circuit doubts. */
#ifndef TABLEAU_MEMO_PROMOTION_H
#define TABLEAU_MEMO_PROMOTION_H

#include "tableau/circuits/circuit.h"

enum { PROMOTION_BATCH = 32 }; /* states, below which a circuit does not pay */

extern Circuit *circuits[ACTOR_COUNT]; /* null for an actor that has none */

/* Forgets all circuits. If `eager`, every one is made at once and kept, and takes batches of any size: for tests. */
void promotion_open(bool eager);
extern size_t promotion_batch;

/* Notes that an actor was asked about some states, in batches that were large enough, and that its trie and the
 * machine took about so many cycles over them. It may lift the actor's steps, so it must run alone. */
void promotion_charge(Actor actor, uint64_t states, uint64_t cycles);

/* Drops the circuits that a wider field has made wrong, or all of them. */
void promotion_refresh(void);
void promotion_clear(void);

#endif
