#include "tableau/store/frontier.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/basics.h"
#include "tableau/limits.h"

enum {
    BLOCK = FRONTIER_BLOCK,
    KEPT_BLOCKS = 8,  /* consumed ones that stay in memory, so that a small search needs no file */
    MIN_STRETCH = 16, /* small batches share a mark, so that a deep and narrow search needs few */
    MAX_SPILT = 64 << 20,
};

/* Keys are stored and loaded as whole words, whose upper bytes belong to the next key. */
static size_t block_size(const KeyBlock *block) { return BLOCK * block->key_size + sizeof(Word); }

static KeyBlock pack(const Word *keys) {
    Word all = 1;
    for (size_t i = 0; i < BLOCK; i++)
        all |= keys[i];
    KeyBlock block = {.key_size = sizeof(Word) - (size_t)__builtin_clzll(all) / 8};
    block.bytes = alloc_resize(nullptr, block_size(&block), 1);
    for (size_t i = 0; i < BLOCK; i++)
        memcpy(block.bytes + i * block.key_size, &keys[i], sizeof(Word));
    return block;
}

static void unpack(const char *bytes, size_t key_size, size_t count, Word *keys) {
    for (size_t i = 0; i < count; i++) {
        Word word;
        memcpy(&word, bytes + i * key_size, sizeof word);
        keys[i] = word & UINT64_MAX >> 8 * (sizeof word - key_size);
    }
}

void frontier_open(Frontier *frontier, bool must_remember) { *frontier = (Frontier){.must_remember = must_remember}; }

static void forget(Frontier *frontier) {
    if (frontier->spill)
        fclose(frontier->spill);
    free(frontier->marks.items);
    frontier->spill = nullptr;
    frontier->marks.items = nullptr;
    frontier->forgot = true;
}

void frontier_close(Frontier *frontier) {
    ARRAY_EACH(block, frontier->blocks)
        free(block->bytes);
    free(frontier->blocks.items);
    free(frontier->newest.items);
    forget(frontier);
    *frontier = (Frontier){};
}

static bool spill(Frontier *frontier, KeyBlock *block) {
    if (frontier->dropped == 0)
        frontier->spill = tmpfile();
    else
        block->offset = block[-1].offset + (off_t)block_size(block - 1);
    return frontier->spill && (frontier->must_remember || block->offset < MAX_SPILT) &&
           write(fileno(frontier->spill), block->bytes, block_size(block)) == (ssize_t)block_size(block);
}

static void drop_block(Frontier *frontier) {
    KeyBlock *block = &frontier->blocks.items[frontier->dropped];
    if (!frontier->forgot && !spill(frontier, block)) {
        if (frontier->must_remember)
            limits_stop("a violation was found, but the temporary file that its trace needs cannot be written");
        forget(frontier);
    }
    free(block->bytes);
    block->bytes = nullptr;
    frontier->dropped++;
}

void frontier_drop_consumed(Frontier *frontier) {
    while (frontier->dropped < frontier->blocks.count && frontier->dropped + KEPT_BLOCKS < frontier->head / BLOCK)
        drop_block(frontier);
}

/* Returns how many of the newest keys are left. */
static size_t pack_newest(Frontier *frontier) {
    size_t count = frontier->tail - frontier->blocks.count * BLOCK, packed = 0;
    for (; count >= BLOCK; count -= BLOCK, packed += BLOCK)
        ARRAY_PUSH(frontier->blocks, pack(frontier->newest.items + packed));
    if (packed)
        memmove(frontier->newest.items, frontier->newest.items + packed, count * sizeof(Word));
    return count;
}

Word *frontier_reserve(Frontier *frontier, size_t more) {
    frontier_drop_consumed(frontier);
    size_t count = pack_newest(frontier);
    ARRAY_RESERVE(frontier->newest, count + more + 1);
    return frontier->newest.items + count;
}

void frontier_append(Frontier *frontier, const Word *keys, size_t count) {
    Word *tail = frontier_reserve(frontier, count);
    for (size_t i = 0; i < count; i++)
        tail[i] = keys[i];
    frontier->tail += count;
}

size_t frontier_append_blocks(Frontier *frontier, const Word *keys, size_t count) {
    size_t done = -frontier->tail % BLOCK;
    frontier_append(frontier, keys, done);
    pack_newest(frontier);
    for (; count - done >= BLOCK; done += BLOCK, frontier->tail += BLOCK)
        ARRAY_PUSH(frontier->blocks, pack(keys + done));
    return done;
}

Stretch frontier_take(Frontier *frontier, size_t count) {
    size_t marks = frontier->marks.count;
    if (frontier_remembers(frontier) &&
        (!marks || frontier->head - frontier->marks.items[marks - 1].parents >= MIN_STRETCH))
        ARRAY_PUSH(frontier->marks, (Mark){frontier->head, frontier->tail});
    frontier->head += count;
    return (Stretch){frontier->head - count, count};
}

Stretch frontier_parents(const Frontier *frontier, size_t position) {
    const Mark *marks = frontier->marks.items;
    size_t low = 0, high = frontier->marks.count; /* finds how many marks have children that start by `position` */
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (marks[middle].children <= position)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == 0)
        return (Stretch){};
    size_t end = low < frontier->marks.count ? marks[low].parents : frontier->head;
    return (Stretch){marks[low - 1].parents, end - marks[low - 1].parents};
}

static void read_block(const Frontier *frontier, const KeyBlock *block, Stretch stretch, Word *keys) {
    static ARRAY(char) spilt;
    size_t start = stretch.first * block->key_size, size = stretch.count * block->key_size + sizeof(Word);
    if (!block->bytes) {
        ARRAY_RESERVE(spilt, size);
        if (pread(fileno(frontier->spill), spilt.items, size, block->offset + (off_t)start) != (ssize_t)size)
            limits_stop("a violation was found, but the temporary file that its trace needs cannot be read");
    }
    unpack(block->bytes ? block->bytes + start : spilt.items, block->key_size, stretch.count, keys);
}

void frontier_read(const Frontier *frontier, Stretch stretch, Word *keys) {
    size_t packed = frontier->blocks.count * BLOCK;
    while (stretch.count && stretch.first < packed) {
        size_t within = stretch.first % BLOCK, count = least(stretch.count, BLOCK - within);
        read_block(frontier, &frontier->blocks.items[stretch.first / BLOCK], (Stretch){within, count}, keys);
        stretch = (Stretch){stretch.first + count, stretch.count - count};
        keys += count;
    }
    for (size_t i = 0; i < stretch.count; i++)
        keys[i] = frontier->newest.items[stretch.first - packed + i];
}
