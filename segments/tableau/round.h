/* round.h: a stretch of the frontier, searched by all the workers together.
 *
 * Workers do only what needs no machine: they look steps up in the memo, find the targets' keys, and fill the store and
 * the frontier. They hand back the steps that must be run, and the states that are unsettled (see expand.h).
 *
 * Nothing is learnt or grown while they work, so one need may come up again and again. They therefore pause once one of
 * them has left much undone. */
#ifndef TABLEAU_ROUND_H
#define TABLEAU_ROUND_H

#include "tableau/memo/walk.h"
#include "tableau/store/frontier.h"
#include "tableau/store/store.h"

enum { ROUND_BATCH = 1024 }; /* states that are expanded together */

/* States that are handed back, and where they are in the frontier. */
typedef struct {
    Keys keys;
    ARRAY(size_t) positions;
} Returns;

/* What one worker leaves. */
typedef struct {
    uint64_t transitions; /* that it found, but for those of unsettled states */
    Returns unsettled, incomplete;
    Misses missed; /* by their place among the incomplete states */
} Share;

/* Takes the round's states from the frontier. No more may be taken until it is over. */
void round_begin(Frontier *frontier, Store *store, size_t count, int worker_count);
bool round_is_over(void);

/* Searches up to the next pause or the end. Returns each worker's share, which lasts until the next call. */
Share *const *round_continue(void);

#endif
