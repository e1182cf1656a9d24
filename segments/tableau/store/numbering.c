#include "tableau/store/numbering.h"

#include <stdlib.h>
#include <string.h>

#ifdef __SSE4_1__
#include <immintrin.h>
#endif

#include "base/alloc.h"
#include "base/basics.h"
#include "base/pages.h"
#include "tableau/limits.h"
#include "tableau/store/subset.h"

/* Tables with fewer slots than this stay in the cache. They are kept sparse, since collisions are their main cost. */
enum { CACHED_SLOTS = 1 << 16, HUGE_SLOTS = 1 << 19, AHEAD = 16 };

static size_t slot_count(const Numbering *numbering) { return (size_t)numbering->mask + 1; }

static void free_slots(Numbering *numbering) {
    if (numbering->slots && slot_count(numbering) >= HUGE_SLOTS)
        pages_release(numbering->slots, slot_count(numbering) * sizeof *numbering->slots);
    else
        free(numbering->slots);
    numbering->slots = nullptr;
}

static void place(Numbering *numbering, uint32_t number) {
    size_t slot = numbering_home(numbering, numbering->words[number]);
    while (numbering->slots[slot])
        slot = (slot + 1) & numbering->mask;
    __atomic_store_n(&numbering->slots[slot], number | numbering_tag(numbering, numbering->words[number]),
                     __ATOMIC_RELEASE);
}

static void resize(Numbering *numbering, size_t slots) {
    size_t limit = slots <= CACHED_SLOTS ? slots / 4 : slots / 2;
    if (slots - 1 > UINT32_MAX)
        alloc_failed();
    if (slots >= HUGE_SLOTS)
        limits_demand(slots * sizeof *numbering->slots / 2);
    numbering->words = alloc_resize(numbering->words, limit, sizeof *numbering->words);
    free_slots(numbering);
    numbering->mask = (uint32_t)(slots - 1);
    numbering->shift = WORD_BITS - bits_count(slots - 1);
    numbering->limit = (uint32_t)limit;
    if (slots >= HUGE_SLOTS) {
        numbering->slots = pages_reserve_table(slots * sizeof *numbering->slots);
        pages_prefer_huge(numbering->words, limit * sizeof *numbering->words);
    } else {
        numbering->slots = alloc_zeroed(slots, sizeof *numbering->slots);
    }

    for (uint32_t number = 1; number < numbering->count; number++) {
        if (number + AHEAD < numbering->count)
            __builtin_prefetch(&numbering->slots[numbering_home(numbering, numbering->words[number + AHEAD])]);
        place(numbering, number);
    }
}

void numbering_open(Numbering *numbering) {
    *numbering = (Numbering){.count = 1};
    resize(numbering, 16);
    numbering->words[0] = 0;
}

void numbering_close(Numbering *numbering) {
    free_slots(numbering);
    free(numbering->words);
    *numbering = (Numbering){};
}

void numbering_clear(Numbering *numbering) {
    memset(numbering->slots, 0, slot_count(numbering) * sizeof *numbering->slots);
    numbering->count = 1;
}

size_t numbering_bytes(const Numbering *numbering) {
    return numbering->slots ? numbering->count * sizeof(Word) + slot_count(numbering) * sizeof *numbering->slots : 0;
}

uint32_t numbering_append(Numbering *numbering, Word word) {
    if (numbering_is_full(numbering))
        resize(numbering, 2 * slot_count(numbering));
    numbering->words[numbering->count] = word;
    place(numbering, numbering->count);
    return numbering->count++;
}

/* Guesses by tags alone, and only among the first four slots of a probe, so that it need not branch. */
static inline uint32_t guess(const Numbering *numbering, Word word) {
    size_t first = least(numbering_home(numbering, word), numbering->mask - 3);
    uint32_t tag = numbering_tag(numbering, word);
#ifdef __SSE4_1__ /* on x86 every load acquires, and none tears an aligned slot */
    __m128i some =
        _mm_xor_si128(_mm_loadu_si128((const __m128i *)(numbering->slots + first)), _mm_set1_epi32((int)tag));
    some = _mm_min_epu32(some, _mm_shuffle_epi32(some, 0x4e));
    uint32_t number = (uint32_t)_mm_cvtsi128_si32(_mm_min_epu32(some, _mm_shuffle_epi32(some, 0xb1)));
#else
    uint32_t number = UINT32_MAX;
    for (size_t slot = first; slot < first + 4; slot++)
        number = (uint32_t)least(number, numbering_slot(numbering, slot) ^ tag);
#endif
    return number & -(uint32_t)(number <= numbering->mask);
}

void numbering_find_all(const Numbering *numbering, Column column, uint32_t *numbers, Word *wanted, size_t blocks) {
    /* A copy, which the stores below cannot alias. */
    const Numbering table = {numbering->words, numbering->slots, .mask = numbering->mask, .shift = numbering->shift};
    const Word *words = column.first;
    size_t stride = column.stride;
    bool cached = slot_count(&table) <= CACHED_SLOTS;
    for (size_t block = 0; !cached && block < blocks; block++)
        SUBSET_EACH(i, wanted[block], block)
            __builtin_prefetch(&table.slots[numbering_home(&table, words[i * stride])]);
    for (size_t block = 0; !cached && block < blocks; block++)
        SUBSET_EACH(i, wanted[block], block)
            __builtin_prefetch(&table.words[numbers[i] = guess(&table, words[i * stride])]);

    for (size_t block = 0; block < blocks; block++) {
        Word wrong = 0, missing = 0;
        SUBSET_EACH(i, wanted[block], block) {
            Word word = words[i * stride];
            uint32_t number = cached ? numbering_slot(&table, numbering_home(&table, word)) & table.mask : numbers[i];
            wrong |= (Word)(table.words[numbers[i] = number] != word) << i % SUBSET_BLOCK;
        }
        SUBSET_EACH(i, wrong, block) {
            numbers[i] = numbering_find(&table, words[i * stride]);
            missing |= (Word)(!numbers[i] && words[i * stride]) << i % SUBSET_BLOCK;
        }
        wanted[block] = missing;
    }
}
