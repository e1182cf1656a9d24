/* store.h: the visited states, as an exact set of 64-bit keys that grows by itself. They are in a bitmap while they are
 * dense, and otherwise in buckets. */
#ifndef TABLEAU_STORE_STORE_H
#define TABLEAU_STORE_STORE_H

#include "tableau/store/bitmap.h"
#include "tableau/store/buckets.h"

typedef struct {
    size_t count;
    Word key_bits; /* every bit that some key has had */
    bool is_dense; /* the bitmap has the keys */
    Bitmap bitmap;
    Buckets buckets;
} Store;

void store_open(Store *store);
void store_close(Store *store); /* a zeroed one may be closed too */
size_t store_bytes(const Store *store);

/* Grows, if it must, to hold this many keys in all. It may use the crew. */
void store_reserve(Store *store, size_t count);

/* Adds the keys. Copies those that are new to `fresh`, which needs room for count + 1, and returns how many they are.
 * Stops the attempt if there is no room. */
size_t store_add_all(Store *store, const Word *keys, size_t count, Word *fresh);

/* The same for several threads at once, each with its own haul, while nothing else uses the store. It neither grows nor
 * counts, and leaves some keys undecided. */
void store_share(Store *store, const Word *keys, size_t count, Haul *haul);

/* Once the threads are done, decides the rest of a haul's keys, and counts all that were new. */
void store_finish_haul(Store *store, Haul *haul);

#endif
