#include "tableau/store/sieve.h"

#include <assert.h>
#include <limits.h>

#if SIEVE_BY_SHUFFLE

static void clear(Pick *picks, size_t count) {
    enum { NO_BYTE = 0x80 }; /* which a shuffle reads as 0 */
    for (size_t i = 0; i < count; i++) {
        memset(picks[i].bytes, NO_BYTE, SIEVE_PICK);
        memset(picks[i].bits, 1, SIEVE_PICK);
    }
}

static void route(Pick *picks, unsigned from, unsigned to) {
    picks[to / SIEVE_PICK].bytes[to % SIEVE_PICK] = (uint8_t)(from / CHAR_BIT);
    picks[to / SIEVE_PICK].bits[to % SIEVE_PICK] = (uint8_t)(1 << from % CHAR_BIT);
}

Sieve sieve_for(Word mask) {
    assert(bits_count(mask) <= SIEVE_BITS);
    Sieve sieve = {.mask = mask};
    clear(sieve.gather, sizeof sieve.gather / sizeof(Pick));
    clear(sieve.scatter, sizeof sieve.scatter / sizeof(Pick));
    for (unsigned rank = 0; mask; mask &= mask - 1, rank++) {
        route(sieve.gather, (unsigned)__builtin_ctzll(mask), rank);
        route(sieve.scatter, rank, (unsigned)__builtin_ctzll(mask));
    }
    return sieve;
}

PairSieve sieve_for_pair(Word low_mask, Word high_mask) {
    assert(bits_count(low_mask) + bits_count(high_mask) <= SIEVE_PICK);
    PairSieve sieve = {.low_mask = low_mask, .high_mask = high_mask};
    clear(&sieve.gather, 1);
    unsigned rank = 0;
    for (; low_mask; low_mask &= low_mask - 1)
        route(&sieve.gather, (unsigned)__builtin_ctzll(low_mask), rank++);
    for (; high_mask; high_mask &= high_mask - 1)
        route(&sieve.gather, WORD_BITS + (unsigned)__builtin_ctzll(high_mask), rank++);
    return sieve;
}

#else

Sieve sieve_for(Word mask) { return (Sieve){mask}; }
PairSieve sieve_for_pair(Word low_mask, Word high_mask) { return (PairSieve){low_mask, high_mask}; }

#endif
