/* crew.h: threads that do one job together, and then wait for the next. They never run the program's own code. */
#ifndef TABLEAU_CREW_H
#define TABLEAU_CREW_H

#include <stdatomic.h>

enum { CREW_LIMIT = 32 };

/* For work that only one worker may do at a time. It is free when zeroed. If that work may end the attempt, nobody
 * may await the turn, and the next attempt must free it. */
typedef struct {
    alignas(128) atomic_bool is_taken;
} Turn;

/* False if another worker has it. */
static inline bool crew_take_turn(Turn *turn) { return !atomic_exchange(&turn->is_taken, true); }
static inline void crew_end_turn(Turn *turn) { atomic_store_explicit(&turn->is_taken, false, memory_order_release); }
void crew_await_turn(Turn *turn);

/* How many workers there are, the caller included. 0 asks for one on each core that the process may use. */
int crew_open(int wanted);

/* Has every worker call `job` with its number, and waits for them. If that ends the attempt in any of them, it ends
 * the caller's. The threads start with the first job. */
void crew_run(void (*job)(int worker));

#endif
