/* bits.h: gathering and scattering the bits of a word, by one instruction where the processor has a quick one. */
#ifndef TABLEAU_STORE_BITS_H
#define TABLEAU_STORE_BITS_H

#include <stddef.h>
#include <stdint.h>

#if defined __AVX2__ || defined __BMI2__
#include <immintrin.h>
#endif

/* AMD's processors before Zen 3 have pext and pdep, and take several cycles for each bit of the mask. */
#if defined __BMI2__ && !defined __znver1__ && !defined __znver2__ && !defined __bdver4__
#define BITS_BY_INSTRUCTION 1
#else
#define BITS_BY_INSTRUCTION 0
#endif

typedef uint64_t Word;
enum { WORD_BITS = 64 };

static inline unsigned bits_count(Word word) { return (unsigned)__builtin_popcountll(word); }

/* A bit for each of the first `count` words, up to eight, in which two arrays differ. */
static inline uint8_t bits_differing(const Word *a, const Word *b, size_t count) {
#ifdef __AVX512F__
    __mmask8 some = count < 8 ? (__mmask8)((1U << count) - 1) : UINT8_MAX;
    if (count > 2)
        return _mm512_cmpneq_epi64_mask(_mm512_maskz_loadu_epi64(some, a), _mm512_maskz_loadu_epi64(some, b));
#endif
    unsigned differing = 0;
    size_t i = 0;
#ifdef __AVX2__
    for (; i + 4 <= count && i < 8; i += 4) {
        __m256i same = _mm256_cmpeq_epi64(_mm256_loadu_si256((const __m256i *)(a + i)),
                                          _mm256_loadu_si256((const __m256i *)(b + i)));
        differing |= ((unsigned)_mm256_movemask_pd((__m256d)same) ^ 15) << i;
    }
    for (; i + 2 <= count && i < 8; i += 2) {
        __m128i same =
            _mm_cmpeq_epi64(_mm_loadu_si128((const __m128i *)(a + i)), _mm_loadu_si128((const __m128i *)(b + i)));
        differing |= ((unsigned)_mm_movemask_pd((__m128d)same) ^ 3) << i;
    }
#endif
    for (; i < count && i < 8; i++)
        differing |= (unsigned)(a[i] != b[i]) << i;
    return (uint8_t)differing;
}

static inline Word bits_lowest_run(Word mask) { return mask & ~(mask + (mask & -mask)); }

/* The bits of `word` that `mask` selects, moved down to be adjacent. */
static inline Word bits_gather(Word word, Word mask) {
#if BITS_BY_INSTRUCTION
    return _pext_u64(word, mask);
#else
    Word result = 0;
    for (Word run, rank = 0; mask; mask ^= run, rank += bits_count(run)) {
        run = bits_lowest_run(mask);
        result |= (word & run) >> __builtin_ctzll(mask) << rank;
    }
    return result;
#endif
}

/* The low bits of `word`, spread out to the places that `mask` selects. */
static inline Word bits_scatter(Word word, Word mask) {
#if BITS_BY_INSTRUCTION
    return _pdep_u64(word, mask);
#else
    Word result = 0;
    for (Word run, rank = 0; mask; mask ^= run, rank += bits_count(run)) {
        run = bits_lowest_run(mask);
        result |= word >> rank << __builtin_ctzll(mask) & run;
    }
    return result;
#endif
}

#endif
