/* numbering.h: dense numbers for words, in order of arrival. The word 0 always has the number 0.
 * It serves as a cell's dictionary, a level of the memory tree and the index of a graph. Look-ups may run on several
 * threads at once, and one thread may add beside them while the numbering is not full. */
#ifndef TABLEAU_STORE_NUMBERING_H
#define TABLEAU_STORE_NUMBERING_H

#include <stddef.h>

#include "base/hash.h"
#include "tableau/store/bits.h"

typedef struct {
    Word *words;     /* by number */
    uint32_t *slots; /* probed linearly; each is 0, or a number under `mask` and some bits of its hash above */
    uint32_t count, limit;
    uint32_t mask;  /* one less than the number of slots */
    unsigned shift; /* the bits of a word, less those of the mask */
} Numbering;

void numbering_open(Numbering *numbering);
void numbering_close(Numbering *numbering); /* a zeroed one may be closed too */
size_t numbering_bytes(const Numbering *numbering);

/* Forgets every word, while no other thread looks. The memory is kept, and the words lie there until overwritten. */
void numbering_clear(Numbering *numbering);

/* A multiplier of Steele and Vigna's. The golden ratio would put all multiples of a Fibonacci number together. */
constexpr Word NUMBERING_MIX = 0xd1342543de82ef95;

/* The top bits of one product give a word its home, and those below them its tag. */
static inline size_t numbering_home(const Numbering *numbering, Word word) {
    return word * NUMBERING_MIX >> numbering->shift;
}
static inline uint32_t numbering_tag(const Numbering *numbering, Word word) {
    return (uint32_t)(word * NUMBERING_MIX >> (numbering->shift - 32)) & ~numbering->mask;
}

static inline bool numbering_is_full(const Numbering *numbering) { return numbering->count == numbering->limit; }

/* A slot is filled after its word, and then stays as it is while threads share it. */
static inline uint32_t numbering_slot(const Numbering *numbering, size_t slot) {
    return __atomic_load_n(&numbering->slots[slot], __ATOMIC_ACQUIRE);
}

/* The word's number, or 0 if it has none. */
static inline uint32_t numbering_find(const Numbering *numbering, Word word) {
    uint32_t tag = numbering_tag(numbering, word), mask = numbering->mask;
    for (size_t slot = numbering_home(numbering, word); numbering_slot(numbering, slot); slot = (slot + 1) & mask) {
        uint32_t number = numbering_slot(numbering, slot) ^ tag;
        if (number <= mask && numbering->words[number] == word)
            return number;
    }
    return 0;
}

/* Adds a word that is not there. Stops the attempt if there is no room. */
uint32_t numbering_append(Numbering *numbering, Word word);

static inline uint32_t numbering_add(Numbering *numbering, Word word) {
    uint32_t number = numbering_find(numbering, word);
    return number || !word ? number : numbering_append(numbering, word);
}

/* Words that lie a fixed distance apart. */
typedef struct {
    const Word *first;
    size_t stride;
} Column;

/* Looks up word i for each i in the subset `wanted`, with the cache misses overlapped, and sets numbers[i]. Leaves in
 * the subset those that are not there. */
void numbering_find_all(const Numbering *numbering, Column column, uint32_t *numbers, Word *wanted, size_t blocks);

#endif
