/* keys.h: the one-word names of states, in bulk. */
#ifndef TABLEAU_STORE_KEYS_H
#define TABLEAU_STORE_KEYS_H

#include "base/alloc.h"
#include "tableau/store/bits.h"

typedef ARRAY(Word) Keys;

/* What becomes of the keys that one of several threads brings to a store. Empty when zeroed. */
typedef struct {
    Keys fresh;   /* it has added these, and they were new */
    Keys waiting; /* for its turn, which may come with its next keys */
    Keys left;    /* for a thread that runs alone */
} Haul;

typedef void KeyTaker(void *taker, const Word *keys, size_t count);

#endif
