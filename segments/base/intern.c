#include "base/intern.h"

#include <stdlib.h>
#include <string.h>

#include "base/hash.h"

static void grow(InternTable *table) {
    free(table->slots);
    table->slots = nullptr;
    table->slot_count = table->slot_count ? 2 * table->slot_count : 16;
    table->slots = alloc_zeroed(table->slot_count, sizeof *table->slots);
    for (size_t i = 0; i < table->strings.count; i++) {
        size_t slot = table->strings.items[i].hash;
        while (table->slots[slot &= table->slot_count - 1])
            slot++;
        table->slots[slot] = (uint32_t)i + 1;
    }
}

static bool same_words(const uint64_t *a, const uint64_t *b, size_t count) {
    uint64_t difference = 0;
    for (size_t i = 0; i < count; i++)
        difference |= a[i] ^ b[i];
    return !difference;
}

/* The string is first laid out where it would be kept, so that it can be hashed and compared in whole words. */
uint32_t intern(InternTable *table, const void *bytes, size_t size) {
    if (2 * table->strings.count >= table->slot_count)
        grow(table);
    size_t length = (size + 7) / 8;
    ARRAY_RESERVE(table->words, table->words.count + length + 1);
    uint64_t *words = table->words.items + table->words.count;
    words[size / 8] = 0;
    if (size)
        memcpy(words, bytes, size);

    uint64_t mixed = size;
    for (size_t i = 0; i < length; i++)
        mixed = hash_word(mixed ^ words[i]);
    Interned string = {table->words.count, (uint32_t)size, (uint32_t)(mixed >> 32)};

    size_t slot = string.hash;
    for (uint32_t id; (id = table->slots[slot &= table->slot_count - 1]); slot++) {
        const Interned *other = &table->strings.items[id - 1];
        if (other->hash == string.hash && other->size == size &&
            same_words(table->words.items + other->start, words, length))
            return id;
    }
    ARRAY_PUSH(table->strings, string);
    table->words.count += length;
    return table->slots[slot] = (uint32_t)table->strings.count;
}

void intern_free(InternTable *table) {
    free(table->words.items);
    free(table->strings.items);
    free(table->slots);
    *table = (InternTable){};
}
