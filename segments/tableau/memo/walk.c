#include "tableau/memo/walk.h"

#include "tableau/store/subset.h"

enum { FEW_STATES = 4 }; /* that are quicker to walk one at a time */

/* About how many cycles these take. */
enum { ROOT_CYCLES = 1, CENSUS_CYCLES = 40, TEST_CYCLES = 4, TABLE_CYCLES = 30, FORK_CYCLES = 10, EFFECT_CYCLES = 3 };

static void grow(Walk *walk, size_t count) {
    walk->capacity = 2 * count;
    size_t room = walk->capacity + SUBSET_BLOCK; /* blocks and forks are read and written whole */
    walk->sources = alloc_resize(walk->sources, room, sizeof *walk->sources);
    walk->homes = alloc_resize(walk->homes, room, sizeof *walk->homes);
    walk->links = alloc_resize(walk->links, room, sizeof *walk->links);
}

/* One trie's walk, with all that its loops need in locals, which their stores cannot alias. */
typedef struct {
    Trie trie;
    const Word *states;
    uint32_t *sources, *homes;
    Link *links;
} Descent;

INLINE Descent descent_of(const Walk *walk, const Trie *trie, Batch batch) {
    return (Descent){*trie, batch.states, walk->sources, walk->homes, walk->links};
}

INLINE void move(const Descent *descent, size_t cursor, Link link) { descent->links[cursor] = link; }

INLINE const void *node_at(const Descent *descent, size_t cursor, LinkKind kind) {
    return descent->trie.nodes.items - kind + descent->links[cursor];
}

/* A block's cursors by each bit of their kinds. */
typedef struct {
    Word present, with_bit[LINK_KIND_BITS];
} Census;

INLINE Census take_census(const Walk *walk, size_t block) {
    Census census = {.present = subset_below(walk->count, block)};
    uint8_t kinds[SUBSET_BLOCK];
    for (size_t i = 0; i < SUBSET_BLOCK; i++)
        kinds[i] = (uint8_t)walk->links[block * SUBSET_BLOCK + i];
    for (int bit = 0; bit < LINK_KIND_BITS; bit++)
        census.with_bit[bit] = subset_marked(kinds, 0, bit);
    return census;
}

INLINE Word of_kind(Census census, LinkKind kind) {
    Word subset = census.present;
    for (int bit = 0; bit < LINK_KIND_BITS; bit++)
        subset &= kind >> bit & 1 ? census.with_bit[bit] : ~census.with_bit[bit];
    return subset;
}

INLINE void leave_root(const Descent *descent, size_t count, size_t width) {
    Link root = descent->trie.root, *restrict links = descent->links;
    if (link_kind(root) == LINK_TEST) {
        const Test *test = link_node(&descent->trie, root);
        const Test head = *test;
        const Word *low = descent->states + head.low_word;
        for (size_t cursor = 0; !head.bits.high_mask && cursor < count; cursor++)
            links[cursor] = test->next[sieve_gather_low(&head.bits, low[cursor * width])];
        for (size_t cursor = 0; head.bits.high_mask && cursor < count; cursor++)
            links[cursor] = test->next[test_index(&head, descent->states + cursor * width)];
    } else {
        for (size_t cursor = 0; cursor < count; cursor++)
            links[cursor] = root;
    }
}

INLINE void pass_tests(const Descent *descent, Word cursors, size_t block, size_t width) {
    SUBSET_EACH(cursor, cursors, block) {
        const Test *test = node_at(descent, cursor, LINK_TEST);
        const Word *state = descent->states + descent->sources[cursor] * width;
        move(descent, cursor, test->next[width == 1 ? sieve_gather_low(&test->bits, *state) : test_index(test, state)]);
    }
}

INLINE void pass_tables(const Descent *descent, Word cursors, size_t block, size_t width) {
    const Trie *trie = &descent->trie;
    uint32_t *homes = descent->homes;
    SUBSET_EACH(cursor, cursors, block) {
        const Word *state = descent->states + descent->sources[cursor] * width;
        homes[cursor] = (uint32_t)table_home(trie, descent->links[cursor], state, width);
        __builtin_prefetch(&trie->slots[homes[cursor]]);
    }
    SUBSET_EACH(cursor, cursors, block) {
        const Entry *entry = link_node(trie, trie->slots[homes[cursor]]);
        __builtin_prefetch(entry);
        __builtin_prefetch((const Word *)entry + 2 * width + 1); /* its effect is often made next */
    }
    SUBSET_EACH(cursor, cursors, block) {
        const Word *state = descent->states + descent->sources[cursor] * width;
        Link next = table_next(trie, descent->links[cursor], state, homes[cursor], width);
        __builtin_prefetch(link_node(trie, next));
        move(descent, cursor, next);
    }
}

/* Each cursor ends, and leaves a new one for every way that may lead somewhere. */
static void pass_forks(Walk *walk, const Trie *trie, Word cursors, size_t block) {
    size_t end = walk->count;
    SUBSET_EACH(cursor, cursors, block) {
        const Fork *fork = link_node(trie, walk->links[cursor]);
        uint32_t source = walk->sources[cursor], count = fork->live;
        if (end + count > walk->capacity)
            grow(walk, end + count);
        uint32_t *restrict sources = walk->sources + end;
        Link *restrict links = walk->links + end;
        walk->links[cursor] = LINK_NOTHING;
        for (size_t way = 0; way < count; way += FORK_STRIDE) {
            memcpy(links + way, fork_live_ways(fork) + way, FORK_STRIDE * sizeof(Link));
            for (size_t i = 0; i < FORK_STRIDE; i++)
                sources[way + i] = source;
        }
        end += count;
    }
    walk->count = end;
}

INLINE void add_effects(const Descent *descent, Word cursors, size_t block, Edges *edges, size_t width) {
    Word *restrict target = edges->targets + edges->count * width;
    uint32_t *restrict source = edges->sources + edges->count;
    Label *restrict label = edges->labels + edges->count;
    edges->count += bits_count(cursors);
    SUBSET_EACH(cursor, cursors, block) {
        const Effect *effect = node_at(descent, cursor, LINK_EFFECT);
        const Word *state = descent->states + (*source++ = descent->sources[cursor]) * width;
        for (size_t word = 0; word < width; word++)
            *target++ = state[word] ^ effect->delta[word];
        *label++ = effect->label;
    }
}

static void add_other(Walk *walk, const Trie *trie, uint32_t source, Link link, Edges *edges) {
    const Effect *effect = link_node(trie, link);
    if (link_kind(link) == LINK_FAULT)
        ARRAY_PUSH(edges->failures, (Failure){source, effect->label, effect->fault});
    else
        ARRAY_PUSH(walk->missed, (Miss){source, link});
}

Link walk_table(const Trie *trie, Link link, const Word *state) {
    return table_next(trie, link, state, table_home(trie, link, state, packing.width), packing.width);
}

void walk_state(Walk *walk, const Trie *trie, Link link, Batch batch, uint32_t source, Edges *edges) {
    const Word *state = batch_state(batch, source);
    link = walk_tests(trie, link, state);
    const Fork *fork = link_node(trie, link);
    const Effect *effect = link_node(trie, link);
    if (link_kind(link) == LINK_EFFECT)
        edges_apply(edges_add(edges, source, effect->label), state, effect->delta);
    else if (link_kind(link) == LINK_FORK)
        for (uint32_t way = 0; way < fork->live; way++)
            walk_state(walk, trie, fork_live_ways(fork)[way], batch, source, edges);
    else if (link != LINK_NOTHING)
        add_other(walk, trie, source, link, edges);
}

INLINE size_t walk_together(Walk *walk, const Trie *trie, Batch batch, Edges *edges, size_t width) {
    size_t cycles = ROOT_CYCLES * batch.count;
    Descent descent = descent_of(walk, trie, batch);
    leave_root(&descent, walk->count = batch.count, width);
    for (size_t first = 0; first < subset_blocks(walk->count);) { /* the blocks before `first` are done with */
        for (size_t block = first; block < subset_blocks(walk->count); block++) {
            Census census = take_census(walk, block);
            Word tests = of_kind(census, LINK_TEST), tables = of_kind(census, LINK_TABLE),
                 forks = of_kind(census, LINK_FORK);
            cycles += CENSUS_CYCLES + TEST_CYCLES * bits_count(tests) + TABLE_CYCLES * bits_count(tables) +
                      FORK_CYCLES * bits_count(forks);
            if (tests | tables | forks) {
                pass_tests(&descent, tests, block, width);
                if (tables)
                    pass_tables(&descent, tables, block, width);
                if (forks) {
                    pass_forks(walk, trie, forks, block);
                    descent = descent_of(walk, trie, batch);
                }
            } else if (block == first) {
                Word effects = of_kind(census, LINK_EFFECT);
                Word others = census.present & ~effects & ~of_kind(census, LINK_NOTHING);
                edges_reserve(edges, SUBSET_BLOCK);
                add_effects(&descent, effects, block, edges, width);
                SUBSET_EACH(cursor, others, block)
                    add_other(walk, trie, walk->sources[cursor], walk->links[cursor], edges);
                cycles += (size_t)EFFECT_CYCLES * bits_count(effects);
                first++;
            }
        }
    }
    return cycles;
}

static void number_sources(Walk *walk, size_t count) {
    if (count > walk->capacity)
        grow(walk, count);
    for (size_t source = walk->numbered; source < count; source++)
        walk->sources[source] = (uint32_t)source;
    walk->numbered = count;
}

size_t walk_batch(Walk *walk, const Trie *trie, Batch batch, Edges *edges) {
    if (batch.count <= FEW_STATES) {
        for (uint32_t source = 0; source < batch.count; source++)
            walk_state(walk, trie, trie->root, batch, source, edges);
        return WALK_STATE_CYCLES * batch.count;
    }
    number_sources(walk, batch.count);
    return EDGES_BY_WIDTH(walk_together, walk, trie, batch, edges);
}
