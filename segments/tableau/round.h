/* round.h: a stretch of the frontier, searched by all the workers together.
 *
 * Workers do only what needs no machine: they look steps up in the memo, find the targets' keys, and fill the
 * store and the frontier.
 * They hand back the steps that must be run, and the states that are unsettled (see expand.h). */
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

/* Returns each worker's share. They last until the next round. */
Share *const *round_search(Frontier *frontier, Store *store, size_t count, int workers);

#endif
