/* subset.h: some of the items of an array, as a word of bits for each block of 64.
 *
 * Which items need more work cannot be predicted, so a branch for each is slow, and so is copying them to lists. The
 * hot loops therefore mark items in bytes, gather the marks a block at a time, and visit the set bits. */
#ifndef TABLEAU_STORE_SUBSET_H
#define TABLEAU_STORE_SUBSET_H

#include <stddef.h>
#include <string.h>

#include "tableau/store/bits.h"

#ifdef __AVX2__
#include <immintrin.h>
#endif

enum { SUBSET_BLOCK = WORD_BITS };

static inline size_t subset_blocks(size_t count) { return (count + SUBSET_BLOCK - 1) / SUBSET_BLOCK; }

/* Those items of a block that are among the first `count` of the array. There must be some. */
static inline Word subset_below(size_t count, size_t block) {
    size_t left = count - block * SUBSET_BLOCK;
    return left < SUBSET_BLOCK ? ((Word)1 << left) - 1 : UINT64_MAX;
}

/* The items of a block whose marks have a given bit. The whole block is read. */
static inline Word subset_marked(const uint8_t *marks, size_t block, int bit) {
    marks += block * SUBSET_BLOCK;
    Word subset = 0;
#ifdef __AVX2__
    for (size_t i = 0; i < SUBSET_BLOCK; i += sizeof(__m256i)) {
        __m256i some = _mm256_slli_epi64(_mm256_loadu_si256((const __m256i *)(marks + i)), 7 - bit);
        subset |= (Word)(uint32_t)_mm256_movemask_epi8(some) << i;
    }
#else
    for (size_t i = 0; i < SUBSET_BLOCK; i += sizeof(Word)) {
        Word some;
        memcpy(&some, marks + i, sizeof some);
        subset |= ((some >> bit & UINT64_MAX / UINT8_MAX) * UINT64_C(0x0102040810204080) >> 56) << i;
    }
#endif
    return subset;
}

/* Runs a statement with `index` as the place in the array of each item in a block's subset. */
#define SUBSET_EACH(index, subset, block)                                                                  \
    for (size_t index##_left = (subset), index;                                                            \
         index##_left && ((index) = (block) * SUBSET_BLOCK + (size_t)__builtin_ctzll(index##_left), true); \
         index##_left &= index##_left - 1)

/* Lists the places of the items in a block's subset, and returns how many they are. The list needs room for
 * a whole block. */
static inline size_t subset_list(Word subset, size_t block, uint32_t *list) {
    size_t count = 0;
#ifdef __AVX512F__
    __m512i places = _mm512_add_epi32(_mm512_set1_epi32((int)(block * SUBSET_BLOCK)),
                                      _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15));
    for (size_t i = 0; i < SUBSET_BLOCK; i += 16, places = _mm512_add_epi32(places, _mm512_set1_epi32(16))) {
        _mm512_storeu_si512(list + count, _mm512_maskz_compress_epi32((__mmask16)(subset >> i), places));
        count += bits_count((uint16_t)(subset >> i));
    }
#else
    SUBSET_EACH(i, subset, block)
        list[count++] = (uint32_t)i;
#endif
    return count;
}

#endif
