#include "tableau/store/bitmap.h"

#include "base/basics.h"
#include "base/pages.h"
#include "tableau/limits.h"
#include "tableau/store/subset.h"

enum { AHEAD = 32, DRAINED = 1024 };

static inline Word bit_of(Word key) { return (Word)1 << key % WORD_BITS; }

size_t bitmap_bytes_for(Word key_bits) { return (size_t)1 << (WORD_BITS - __builtin_clzll(key_bits | 63) - 3); }

void bitmap_reserve(Bitmap *bitmap, Word key_bits) {
    size_t bytes = bitmap_bytes_for(key_bits);
    if (bytes <= bitmap->bytes)
        return;
    if (bytes >= PAGES_HUGE)
        limits_demand(bytes - bitmap->bytes);
    *bitmap = (Bitmap){pages_grow_table(bitmap->words, bitmap->bytes, bytes), bytes};
}

void bitmap_close(Bitmap *bitmap) {
    if (bitmap->words)
        pages_release(bitmap->words, bitmap->bytes);
    *bitmap = (Bitmap){0};
}

size_t bitmap_add_all(Bitmap *bitmap, const Word *keys, size_t count, Word *fresh) {
    Word *words = bitmap->words;
    size_t added = 0;
    for (size_t i = 0; i < count; i++) {
        if (i + AHEAD < count)
            __builtin_prefetch(&words[keys[i + AHEAD] / WORD_BITS]);
        Word key = keys[i], old = words[key / WORD_BITS];
        words[key / WORD_BITS] = old | bit_of(key);
        fresh[added] = key;
        added += !(old & bit_of(key));
    }
    return added;
}

/* The keys of a block that have not been seen. Their cache lines are asked for, as another core may have them too. */
static inline Word sift(const Word *words, const Word *keys, size_t count, size_t block) {
    Word absent = 0;
    for (size_t i = block * SUBSET_BLOCK, end = least(count, i + SUBSET_BLOCK); i < end; i++) {
        __builtin_prefetch(&words[keys[least(i + AHEAD, count - 1)] / WORD_BITS]);
        Word seen = __atomic_load_n(&words[keys[i] / WORD_BITS], __ATOMIC_RELAXED);
        absent |= (~seen >> keys[i] % WORD_BITS & 1) << i % SUBSET_BLOCK;
    }
    SUBSET_EACH(i, absent, block)
        __builtin_prefetch(&words[keys[i] / WORD_BITS], 1);
    return absent;
}

/* Most keys have been seen, and only the others are claimed. Sifting keeps a block ahead of that. */
void bitmap_share(const Bitmap *bitmap, const Word *keys, size_t count, Keys *fresh) {
    Word *words = bitmap->words, *added = fresh->items + fresh->count, next = sift(words, keys, count, 0);
    for (size_t block = 0; block < subset_blocks(count); block++) {
        Word absent = next;
        next = sift(words, keys, count, block + 1);
        SUBSET_EACH(i, absent, block) {
            Word key = *added = keys[i], bit = bit_of(key);
            added += !(__atomic_fetch_or(&words[key / WORD_BITS], bit, __ATOMIC_RELAXED) & bit);
        }
    }
    fresh->count = (size_t)(added - fresh->items);
}

void bitmap_drain(Bitmap *bitmap, KeyTaker *take, void *taker) {
    Word keys[DRAINED + WORD_BITS];
    size_t count = 0;
    for (size_t index = 0; index < bitmap->bytes / sizeof(Word); index++) {
        for (Word rest = bitmap->words[index]; rest; rest &= rest - 1)
            keys[count++] = index * WORD_BITS + (Word)__builtin_ctzll(rest);
        if (count >= DRAINED) {
            take(taker, keys, count);
            count = 0;
        }
    }
    take(taker, keys, count);
    bitmap_close(bitmap);
}
