/* crew.h: threads that do one job together, and then wait for the next. They never run the program's own code. */
#ifndef TABLEAU_CREW_H
#define TABLEAU_CREW_H

#include <stdatomic.h>
#include <stdbool.h>

enum { CREW_LIMIT = 32 };

/* For work that only one worker may do at a time. Nobody waits for it: who does not get it leaves that work for later.
 * It is free when zeroed. If that work may end the attempt, the next attempt must free it. */
typedef struct {
    _Alignas(128) atomic_bool is_taken;
} Turn;

static inline bool crew_take_turn(Turn *turn) { return !atomic_exchange(&turn->is_taken, true); }
static inline void crew_end_turn(Turn *turn) { atomic_store_explicit(&turn->is_taken, false, memory_order_release); }

/* How many workers there are, the caller included. 0 asks for one on each core that the process may use. */
int crew_open(int wanted);

/* Has every worker call `job` with its number, and waits for them. If that ends the attempt in any of them, it ends
 * the caller's. The threads start with the first job. */
void crew_run(void (*job)(int worker));

#endif
