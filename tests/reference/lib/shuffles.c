/* shuffles.c: gathers, scatters and the circuits' tables, against loops over single bits and bytes. */
#include <err.h>

#include "base/hash.h"
#include "tableau/circuits/gates.h"
#include "tableau/limits.h"
#include "tableau/store/sieve.h"

/* The gates' surroundings. */
void limits_demand(size_t) {}

static uint64_t seed;

static Word draw_word(void) { return (Word)hash_draw(&seed, UINT32_MAX) << 32 | hash_draw(&seed, UINT32_MAX); }

static Word draw_mask(unsigned most) {
    Word mask = 0;
    for (unsigned wanted = hash_draw(&seed, most + 1), bit = 0; bits_count(mask) < wanted;)
        mask |= (Word)1 << (bit = hash_draw(&seed, 2) ? (bit + 1) % WORD_BITS : hash_draw(&seed, WORD_BITS));
    return mask;
}

static Word gather(Word word, Word mask) {
    Word result = 0;
    for (unsigned bit = WORD_BITS; bit--;)
        if (mask >> bit & 1)
            result = 2 * result + (word >> bit & 1);
    return result;
}

static void test_masks(void) {
    Word word = draw_word(), other = draw_word(), any = draw_mask(WORD_BITS), half = draw_mask(SIEVE_BITS);
    if (bits_gather(word, any) != gather(word, any) || bits_scatter(gather(word, any), any) != (word & any))
        errx(1, "the mask %#lx is wrong", any);
    Sieve sieve = sieve_for(half);
    uint32_t number = (uint32_t)gather(word, half);
    if (sieve_gather(&sieve, word) != number || sieve_scatter(&sieve, number) != (word & half))
        errx(1, "the sieve for %#lx is wrong", half);
    Word low = draw_mask(SIEVE_PICK), high = draw_mask(SIEVE_PICK - bits_count(low));
    PairSieve pair = sieve_for_pair(low, high);
    if (sieve_gather_pair(&pair, word, other) != (gather(word, low) | gather(other, high) << bits_count(low)))
        errx(1, "the sieve for %#lx and %#lx is wrong", low, high);
}

static void test_table(uint32_t count) {
    alignas(64) uint8_t columns[2 * LANES];
    uint8_t table[BYTE_VALUES];
    for (size_t i = 0; i < BYTE_VALUES; i++)
        table[i] = (uint8_t)draw_word();
    for (size_t i = 0; i < LANES; i++)
        columns[i] = (uint8_t)hash_draw(&seed, count);
    gates_run(&(Gate){GATE_TABLE, .out = LANES, .constant = count, .table = table}, 1, columns);
    for (size_t i = 0; i < LANES; i++)
        if (columns[LANES + i] != table[columns[i]])
            errx(1, "entry %d of a table of %u is wrong", columns[i], count);
}

int main(void) {
    for (int round = 0; round < 20000; round++)
        test_masks();
    for (uint32_t count = 1; count <= BYTE_VALUES; count++)
        test_table(count);
    return 0;
}
