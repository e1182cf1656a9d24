/* sieve.h: masks that are prepared once, for many gathers and scatters.
 *
 * Where the processor has no quick instruction for those, a shuffle gives each wanted bit a byte of a vector, and the
 * bytes' signs are collected. A sieve's layout thus depends on ARCH, so only the search's own files may hold one. */
#ifndef TABLEAU_STORE_SIEVE_H
#define TABLEAU_STORE_SIEVE_H

#include "base/basics.h"
#include "tableau/store/bits.h"

#if !BITS_BY_INSTRUCTION && defined __SSSE3__
#define SIEVE_BY_SHUFFLE 1
#include <immintrin.h>
#else
#define SIEVE_BY_SHUFFLE 0
#endif

enum { SIEVE_PICK = 16 /* bits that one shuffle gives */, SIEVE_BITS = 32 };

/* Where each bit of a result comes from. It is 0 unless that bit of that byte is set, so `bits` is never 0. */
typedef struct {
    uint8_t bytes[SIEVE_PICK], bits[SIEVE_PICK];
} Pick;

/* Up to SIEVE_BITS bits of a word. */
typedef struct {
    Word mask;
#if SIEVE_BY_SHUFFLE
    Pick gather[SIEVE_BITS / SIEVE_PICK], scatter[WORD_BITS / SIEVE_PICK];
#endif
} Sieve;

/* Up to SIEVE_PICK bits of two words, for gathers only. */
typedef struct {
    Word low_mask, high_mask;
#if SIEVE_BY_SHUFFLE
    Pick gather;
#endif
} PairSieve;

Sieve sieve_for(Word mask);
PairSieve sieve_for_pair(Word low_mask, Word high_mask);

#if SIEVE_BY_SHUFFLE

INLINE Word sieve_pick(const Pick *picks, size_t count, __m128i from) {
    Word result = 0;
    for (size_t i = 0; i < count; i++) {
        __m128i bits = _mm_loadu_si128((const __m128i *)picks[i].bits);
        __m128i bytes = _mm_shuffle_epi8(from, _mm_loadu_si128((const __m128i *)picks[i].bytes));
        result |= (Word)(uint32_t)_mm_movemask_epi8(_mm_cmpeq_epi8(bytes & bits, bits)) << i * SIEVE_PICK;
    }
    return result;
}

INLINE uint32_t sieve_gather(const Sieve *sieve, Word word) {
    return (uint32_t)sieve_pick(sieve->gather, SIEVE_BITS / SIEVE_PICK, _mm_cvtsi64_si128((long long)word));
}

INLINE Word sieve_scatter(const Sieve *sieve, uint32_t number) {
    return sieve_pick(sieve->scatter, WORD_BITS / SIEVE_PICK, _mm_cvtsi32_si128((int)number));
}

INLINE Word sieve_gather_low(const PairSieve *sieve, Word low) {
    return sieve_pick(&sieve->gather, 1, _mm_cvtsi64_si128((long long)low));
}

INLINE Word sieve_gather_pair(const PairSieve *sieve, Word low, Word high) {
    return sieve_pick(&sieve->gather, 1, _mm_set_epi64x((long long)high, (long long)low));
}

#else

INLINE uint32_t sieve_gather(const Sieve *sieve, Word word) { return (uint32_t)bits_gather(word, sieve->mask); }
INLINE Word sieve_scatter(const Sieve *sieve, uint32_t number) { return bits_scatter(number, sieve->mask); }

/* For a sieve that takes nothing from its high word. */
INLINE Word sieve_gather_low(const PairSieve *sieve, Word low) { return bits_gather(low, sieve->low_mask); }

INLINE Word sieve_gather_pair(const PairSieve *sieve, Word low, Word high) {
    return sieve_gather_low(sieve, low) | bits_gather(high, sieve->high_mask) << bits_count(sieve->low_mask);
}

#endif

#endif
