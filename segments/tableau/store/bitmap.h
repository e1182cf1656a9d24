/* bitmap.h: a set of dense keys, with a bit for every key that there could be. It needs no hash and no probe, and
 * neighbouring states often share a cache line. */
#ifndef TABLEAU_STORE_BITMAP_H
#define TABLEAU_STORE_BITMAP_H

#include "tableau/store/keys.h"

/* Closed when zeroed. */
typedef struct {
    Word *words;
    size_t bytes;
} Bitmap;

/* For keys that have no other bits than these. */
size_t bitmap_bytes_for(Word key_bits);
void bitmap_reserve(Bitmap *bitmap, Word key_bits);

/* These are as in store.h, but no key may have a bit that the last reservation lacked, and they count nothing. They
 * take any number of keys. */
void bitmap_close(Bitmap *bitmap);
size_t bitmap_add_all(Bitmap *bitmap, const Word *keys, size_t count, Word *fresh);
void bitmap_share(Bitmap *bitmap, const Word *keys, size_t count, Haul *haul);

/* Hands over every key, and closes the bitmap. */
void bitmap_drain(Bitmap *bitmap, KeyTaker *take, void *taker);

#endif
