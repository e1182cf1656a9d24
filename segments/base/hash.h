/* hash.h: mixing words, and the seeded random numbers that follow from it. */
#ifndef BASE_HASH_H
#define BASE_HASH_H

#include <stdint.h>
#include <time.h>

constexpr uint64_t HASH_GOLDEN = 0x9e3779b97f4a7c15; /* 2^64 over the golden ratio */

/* A permutation of the words. Its high bits depend on every bit of the input. */
static inline uint64_t hash_word(uint64_t word) {
    word *= HASH_GOLDEN;
    return (word ^ word >> 32) * UINT64_C(0xd6e8feb86659fd93);
}

/* The next of the seed's numbers in 0..bound-1. */
static inline uint32_t hash_draw(uint64_t *seed, uint32_t bound) {
    return (uint32_t)((hash_word(*seed += HASH_GOLDEN) >> 32) * bound >> 32);
}

/* For a user who has given no seed. */
static inline uint64_t hash_seed_from_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (uint64_t)now.tv_sec << 32 ^ (uint64_t)now.tv_nsec;
}

#endif
