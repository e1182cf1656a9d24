#include "tableau/store/tree.h"

#include <assert.h>
#include <limits.h>
#include <string.h>

#include "tableau/attempt.h"
#include "tableau/crew.h"
#include "tableau/store/sieve.h"
#include "tableau/store/subset.h"

constexpr uint32_t NO_NUMBER = UINT32_MAX;

typedef struct {
    Numbering values;
    bool is_leaf;
    size_t word;        /* of a leaf */
    size_t left, right; /* of an inner node */
} Node;

/* One of the root's children, and where a key has its number. */
typedef struct {
    size_t node;
    Sieve bits;
} Branch;

static ARRAY(Node) nodes; /* children come before their parents; the root is not among them */
static ARRAY(Branch) branches;
static size_t max_branches = 4; /* two numbers always fit in a key; more usually do */

static bool restart_is_cheap;
static Turn adding;

void tree_settle(void) { restart_is_cheap = false; }

static size_t build(size_t first, size_t end) {
    Node node = {.is_leaf = end - first == 1, .word = first};
    if (!node.is_leaf) {
        node.left = build(first, (first + end) / 2);
        node.right = build((first + end) / 2, end);
    }
    numbering_open(&node.values);
    ARRAY_PUSH(nodes, node);
    return nodes.count - 1;
}

void tree_open(void) {
    ARRAY_EACH(node, nodes)
        numbering_close(&node->values);
    nodes.count = branches.count = 0;
    restart_is_cheap = true;
    size_t width = packing.width, count = least(width, max_branches);
    for (size_t i = 0; width > 1 && i < count; i++)
        ARRAY_PUSH(branches, (Branch){build(i * width / count, (i + 1) * width / count), sieve_for(0)});
}

static inline Word pair(uint32_t left, uint32_t right) { return (Word)right << 32 | left; }

Batch tree_unfold(Forest *forest, const Word *keys, size_t count) {
    forest->count = count;
    ARRAY_RESERVE(forest->states, count * packing.width);
    if (!nodes.count)
        return (Batch){memcpy(forest->states.items, keys, count * sizeof *keys), count};

    ARRAY_RESERVE(forest->source_keys, count);
    memcpy(forest->source_keys.items, keys, count * sizeof *keys);
    ARRAY_RESERVE(forest->source_values, count * nodes.count);
    ARRAY_RESERVE(forest->source_numbers, count * nodes.count);
    uint32_t *numbers = forest->source_numbers.items;
    ARRAY_EACH(branch, branches) {
        const Sieve bits = branch->bits; /* a copy, which no store can alias */
        for (size_t i = 0; i < count; i++)
            numbers[branch->node * count + i] = sieve_gather(&bits, keys[i]);
    }
    for (size_t n = nodes.count, width = packing.width; n--;) {
        const Node *own = &nodes.items[n]; /* another thread may be counting its values */
        const Node node = {{.words = own->values.words}, own->is_leaf, own->word, own->left, own->right};
        Word *values = forest->source_values.items + n * count, *states = forest->states.items;
        for (size_t i = 0; i < count; i++)
            values[i] = node.values.words[numbers[n * count + i]];
        for (size_t i = 0; node.is_leaf && i < count; i++)
            states[i * width + node.word] = values[i];
        for (size_t i = 0; !node.is_leaf && i < count; i++) {
            numbers[node.left * count + i] = (uint32_t)values[i];
            numbers[node.right * count + i] = (uint32_t)(values[i] >> 32);
        }
    }
    return (Batch){forest->states.items, count};
}

/* Marks the leaves that each edge changes: a byte for every eight words, with a bit for each. */
INLINE void mark_changes(Forest *forest, const Edges *edges, size_t stride, size_t width) {
    uint8_t *restrict marks = forest->marks.items;
    const Word *targets = edges->targets, *states = forest->states.items;
    const uint32_t *sources = edges->sources;
    for (size_t first = 0, count = edges->count; first < width; first += CHAR_BIT, marks += stride)
        for (size_t e = 0; e < count; e++)
            marks[e] = bits_differing(targets + e * width + first, states + sources[e] * width + first, width - first);
}

static Word *changed_by(const Forest *forest, size_t n, size_t blocks) { return forest->changed.items + n * blocks; }

/* A child that an edge leaves alone keeps the number that it has in the source. */
static void pair_children(Forest *forest, size_t n, const Edges *edges, size_t block) {
    const Node *node = &nodes.items[n];
    size_t blocks = subset_blocks(edges->count);
    Word in_left = changed_by(forest, node->left, blocks)[block],
         in_right = changed_by(forest, node->right, blocks)[block];
    Word *restrict values = forest->values.items;
    const Word *source_values = forest->source_values.items + n * forest->count;
    const uint32_t *left = forest->numbers.items + node->left * edges->count,
                   *right = forest->numbers.items + node->right * edges->count, *sources = edges->sources;
    changed_by(forest, n, blocks)[block] = in_left | in_right;
    SUBSET_EACH(e, in_left | in_right, block) {
        Word old = source_values[sources[e]], bit = (Word)1 << e % SUBSET_BLOCK;
        uint32_t new_left = left[e], new_right = right[e];
        values[e] = pair(in_left & bit ? new_left : (uint32_t)old, in_right & bit ? new_right : (uint32_t)(old >> 32));
    }
}

/* Numbers one node of the targets that change it. A value that is not in the tree gets NO_NUMBER, as do those above. */
static void find_numbers(Forest *forest, size_t n, const Edges *edges) {
    const Node *node = &nodes.items[n];
    size_t count = edges->count, blocks = subset_blocks(count);
    Word *changed = changed_by(forest, n, blocks), *wanted = forest->wanted.items;
    const uint8_t *marks = forest->marks.items + node->word / CHAR_BIT * blocks * SUBSET_BLOCK;
    for (size_t block = 0; block < blocks; block++) {
        if (node->is_leaf)
            changed[block] = subset_marked(marks, block, (int)(node->word % CHAR_BIT)) & subset_below(count, block);
        else
            pair_children(forest, n, edges, block);
        wanted[block] = changed[block];
    }
    uint32_t *numbers = forest->numbers.items + n * count;
    Column values =
        node->is_leaf ? (Column){edges->targets + node->word, packing.width} : (Column){forest->values.items, 1};
    numbering_find_all(&node->values, values, numbers, wanted, blocks);
    for (size_t block = 0; block < blocks; block++) {
        forest->lacking.items[block] |= wanted[block];
        SUBSET_EACH(e, wanted[block], block)
            numbers[e] = NO_NUMBER;
    }
}

/* Each target's key is its source's, but for the branches that changed. */
static void patch_keys(Forest *forest, const Edges *edges) {
    size_t count = edges->count, blocks = subset_blocks(count);
    Word *restrict keys = forest->keys.items;
    const Word *source_keys = forest->source_keys.items;
    const uint32_t *sources = edges->sources;
    for (size_t e = 0; e < count; e++)
        keys[e] = source_keys[sources[e]];
    ARRAY_EACH(branch, branches) {
        const uint32_t *numbers = forest->numbers.items + branch->node * count;
        const Sieve bits = branch->bits;
        const Word *changed = changed_by(forest, branch->node, blocks);
        for (size_t block = 0; block < blocks; block++)
            SUBSET_EACH(e, changed[block], block)
                keys[e] = (keys[e] & ~bits.mask) | sieve_scatter(&bits, numbers[e]);
    }
}

const Word *tree_find_keys(Forest *forest, const Edges *edges) {
    size_t count = edges->count, blocks = subset_blocks(count);
    forest->unfinished.count = 0;
    if (!nodes.count || !count)
        return edges->targets;
    ARRAY_RESERVE(forest->values, count);
    ARRAY_RESERVE(forest->keys, count);
    ARRAY_RESERVE(forest->marks, blocks * SUBSET_BLOCK * (packing.width / CHAR_BIT + 1));
    ARRAY_RESERVE(forest->changed, blocks * nodes.count);
    ARRAY_RESERVE(forest->wanted, blocks);
    ARRAY_RESERVE(forest->lacking, blocks);
    ARRAY_RESERVE(forest->numbers, count * nodes.count);
    memset(forest->lacking.items, 0, blocks * sizeof(Word));
    EDGES_BY_WIDTH(mark_changes, forest, edges, blocks * SUBSET_BLOCK);
    for (size_t n = 0; n < nodes.count; n++)
        find_numbers(forest, n, edges);
    patch_keys(forest, edges);
    for (size_t block = 0; block < blocks; block++)
        SUBSET_EACH(e, forest->lacking.items[block], block) {
            ARRAY_PUSH(forest->unfinished, (uint32_t)e);
            forest->keys.items[e] = forest->source_keys.items[edges->sources[e]];
        }
    return forest->keys.items;
}

/* Like a field, a branch gains its next bit in the lowest free place of the key. */
static void widen(Branch *widened) {
    assert(!adding.is_taken); /* to end the attempt here would leave the other workers waiting */
    Word used = 0;
    ARRAY_EACH(branch, branches)
        used |= branch->bits.mask;
    if (used == UINT64_MAX || (branches.count > 2 && restart_is_cheap && bits_count(used) >= TREE_SHORT_KEY)) {
        max_branches = restart_is_cheap ? branches.count - 1 : 2;
        attempt_end(ATTEMPT_OUTDATED);
    }
    widened->bits = sieve_for(widened->bits.mask | (used + 1));
}

/* Whether a node can take another value without a change that other threads would see, or that may end the attempt. */
static bool has_room(size_t n) {
    ARRAY_EACH(branch, branches)
        if (branch->node == n && (Word)nodes.items[n].values.count >> bits_count(branch->bits.mask))
            return false;
    return !numbering_is_full(&nodes.items[n].values);
}

/* Numbers the nodes of one state that have NO_NUMBER, and returns whether there was room. Node n's number is at
 * numbers[n * stride]. */
static bool number_nodes(const Word *state, uint32_t *numbers, size_t stride, bool may_grow) {
    for (size_t n = 0; n < nodes.count; n++) {
        Node *node = &nodes.items[n];
        if (numbers[n * stride] != NO_NUMBER)
            continue;
        Word value =
            node->is_leaf ? state[node->word] : pair(numbers[node->left * stride], numbers[node->right * stride]);
        if (!may_grow && !has_room(n))
            return false;
        numbers[n * stride] = numbering_add(&node->values, value);
    }
    return true;
}

static Word key_of(const uint32_t *numbers, size_t stride) {
    Word key = 0;
    ARRAY_EACH(branch, branches) {
        Word number = numbers[branch->node * stride];
        while (number >> bits_count(branch->bits.mask))
            widen(branch);
        key |= sieve_scatter(&branch->bits, (uint32_t)number);
    }
    return key;
}

static void finish_keys(Forest *forest, const Edges *edges, bool may_grow) {
    size_t count = edges->count, blocks = subset_blocks(count), left = 0;
    ARRAY_EACH(e, forest->unfinished) {
        for (size_t n = 0; n < nodes.count; n++)
            if (!(changed_by(forest, n, blocks)[*e / SUBSET_BLOCK] >> *e % SUBSET_BLOCK & 1))
                forest->numbers.items[n * count + *e] =
                    forest->source_numbers.items[n * forest->count + edges->sources[*e]];
        if (number_nodes(edges_target(edges, *e), forest->numbers.items + *e, count, may_grow))
            forest->keys.items[*e] = key_of(forest->numbers.items + *e, count);
        else
            forest->unfinished.items[left++] = *e;
    }
    forest->unfinished.count = left;
}

const Word *tree_finish_keys(Forest *forest, const Edges *edges) {
    finish_keys(forest, edges, true);
    return nodes.count && edges->count ? forest->keys.items : edges->targets;
}

void tree_finish_some_keys(Forest *forest, const Edges *edges) {
    if (!forest->unfinished.count)
        return;
    crew_await_turn(&adding);
    finish_keys(forest, edges, false);
    crew_end_turn(&adding);
}

Word tree_key(const Word *state) {
    static ARRAY(uint32_t) numbers;
    if (!nodes.count)
        return state[0];
    ARRAY_RESERVE(numbers, nodes.count);
    memset(numbers.items, UINT8_MAX, nodes.count * sizeof *numbers.items);
    number_nodes(state, numbers.items, 1, true);
    return key_of(numbers.items, 1);
}

TreeSize tree_size(void) {
    TreeSize size = {};
    for (size_t reach = branches.count; reach && reach < 2 * packing.width; reach *= 2)
        size.depth++;
    ARRAY_EACH(node, nodes) {
        size.nodes += node->values.count;
        size.bytes += numbering_bytes(&node->values);
    }
    return size;
}
