#include "tableau/store/bitmap.h"

#include "base/basics.h"
#include "base/pages.h"
#include "tableau/crew.h"
#include "tableau/limits.h"

enum { AHEAD = 128 };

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
    *bitmap = (Bitmap){};
}

/* Copies the keys that have not been seen, and returns how many they are. One thread may add while others only look. */
INLINE size_t sift(Word *words, const Word *keys, size_t count, Word *unseen, bool adds) {
    for (size_t i = 0; i < least(count, AHEAD); i++)
        __builtin_prefetch(&words[keys[i] / WORD_BITS]);
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        if (i + AHEAD < count)
            __builtin_prefetch(&words[keys[i + AHEAD] / WORD_BITS]);
        Word key = keys[i], old = __atomic_load_n(&words[key / WORD_BITS], __ATOMIC_RELAXED);
        if (adds)
            __atomic_store_n(&words[key / WORD_BITS], old | bit_of(key), __ATOMIC_RELAXED);
        unseen[found] = key;
        found += !(old & bit_of(key));
    }
    return found;
}

size_t bitmap_add_all(Bitmap *bitmap, const Word *keys, size_t count, Word *fresh) {
    return sift(bitmap->words, keys, count, fresh, true);
}

/* Most keys have been seen. To add the others in turns, from the cache, is quicker than an atomic write for each. */
void bitmap_share(Bitmap *bitmap, const Word *keys, size_t count, Haul *haul) {
    static Turn adding;
    Keys *waiting = &haul->waiting, *fresh = &haul->fresh;
    ARRAY_RESERVE(*waiting, waiting->count + count + 1);
    Word *unseen = waiting->items + waiting->count;
    size_t found = sift(bitmap->words, keys, count, unseen, false);
    for (size_t i = 0; i < found; i++) /* other cores give up their copies before the turn begins */
        __builtin_prefetch(&bitmap->words[unseen[i] / WORD_BITS], 1);
    waiting->count += found;
    ARRAY_RESERVE(*fresh, fresh->count + waiting->count + 1);
    if (!crew_take_turn(&adding))
        return;
    fresh->count += bitmap_add_all(bitmap, waiting->items, waiting->count, fresh->items + fresh->count);
    crew_end_turn(&adding);
    waiting->count = 0;
}

void bitmap_drain(Bitmap *bitmap, KeyTaker *take, void *taker) {
    Word keys[KEYS_AT_ONCE];
    size_t count = 0;
    for (size_t index = 0; index < bitmap->bytes / sizeof(Word); index++) {
        for (Word rest = bitmap->words[index]; rest; rest &= rest - 1)
            keys[count++] = index * WORD_BITS + (Word)__builtin_ctzll(rest);
        if (count > KEYS_AT_ONCE - WORD_BITS) {
            take(taker, keys, count);
            count = 0;
        }
    }
    take(taker, keys, count);
    bitmap_close(bitmap);
}
