/* keys.h: the one-word names of states, in bulk. */
#ifndef TABLEAU_STORE_KEYS_H
#define TABLEAU_STORE_KEYS_H

#include "base/alloc.h"
#include "tableau/store/bits.h"

typedef ARRAY(Word) Keys;

/* The most that a bitmap's or a table's functions are given, or hand over, unless they say otherwise. Little room is
 * then made in vain, and the keys' cache lines stay close. */
enum { KEYS_AT_ONCE = 2048 };

/* What becomes of the keys that one of several threads brings to a store. Empty when zeroed. */
typedef struct {
    size_t added; /* new keys that the store has yet to count */
    Keys fresh;   /* new keys that the thread has yet to take away */
    Keys waiting; /* for its turn, which may come with its next keys */
    Keys left;    /* for a thread that runs alone */
} Haul;

typedef void KeyTaker(void *taker, const Word *keys, size_t count);

#endif
