/* buckets.h: a set of sparse keys, which keeps only the part of a key that its bucket does not imply.
 *
 * A key's low half is permuted, in a way that depends on its high half, into a hash. The hash's top bits pick a bucket
 * of one cache line. The entry keeps the rest:
 *
 *     entry = 1 + (high half of the key, then the hash's low bits)
 *
 * So an entry takes 4 bytes while keys have at most 31 bits more than a bucket's index, and 8 bytes otherwise. A key
 * whose bucket is full goes whole into a stash. Buckets stay in the order of their hashes, so the old table is given
 * back as the new one is filled. */
#ifndef TABLEAU_STORE_BUCKETS_H
#define TABLEAU_STORE_BUCKETS_H

#include "tableau/store/keys.h"
#include "tableau/store/numbering.h"

/* A cache line for each bucket. */
typedef struct {
    char *bytes;
    unsigned index_bits;
    bool wide; /* entries take 8 bytes */
} Lines;

typedef struct {
    Lines lines;
    Lines outgrown; /* during a rebuild, which may be cut short */
    Numbering stash;
    bool stashed_zero; /* which the stash itself cannot tell */
} Buckets;

/* As in store.h, but only buckets_reserve grows the table, and no key may have a bit that it was not told of. */
void buckets_open(Buckets *table);
void buckets_close(Buckets *table);
size_t buckets_bytes(const Buckets *table);
void buckets_reserve(Buckets *table, size_t count, Word key_bits);
size_t buckets_add_all(Buckets *table, const Word *keys, size_t count, Word *fresh);
void buckets_share(Buckets *table, const Word *keys, size_t count, Haul *haul);

/* The size of the table that buckets_reserve would change to, or 0 if this one will do. */
size_t buckets_growth(const Buckets *table, size_t count, Word key_bits);

/* Hands over every key, and closes the table. */
void buckets_drain(Buckets *table, KeyTaker *take, void *taker);

#endif
