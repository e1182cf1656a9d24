/* store.c: the store and the tree, against a plain set, on random keys and states. */
#include <err.h>
#include <string.h>

#include "base/hash.h"
#include "base/intern.h"
#include "tableau/attempt.h"
#include "tableau/crew.h"
#include "tableau/limits.h"
#include "tableau/store/store.h"
#include "tableau/store/tree.h"

enum { BATCH = 200, MAX_WIDTH = 9 };

/* The store's surroundings. */
Packing packing;
void limits_demand(size_t) {}
void limits_stop(const char *why) { errx(1, "%s", why); }

static uint64_t seed;
static unsigned changes[2]; /* of form, by whether the store became dense */

static bool is_new(InternTable *set, const Word *words, size_t count) {
    size_t before = set->strings.count;
    return intern(set, words, count * sizeof *words) > before;
}

/* A key of up to `bits` bits: 0, one met before, or any. */
static Word draw_key(const InternTable *set, unsigned bits) {
    uint32_t kind = hash_draw(&seed, 100), known = (uint32_t)set->strings.count;
    if (kind == 0)
        return 0;
    if (kind < 30 && known)
        return *(const Word *)intern_bytes(set, 1 + hash_draw(&seed, known));
    return hash_word(seed += HASH_GOLDEN) >> (WORD_BITS - bits);
}

static void add_batch(Store *store, InternTable *set, unsigned bits) {
    Word keys[BATCH], fresh[BATCH + 1];
    size_t count = 1 + hash_draw(&seed, BATCH), before = set->strings.count;
    for (size_t i = 0; i < count; i++)
        keys[i] = draw_key(set, bits);
    size_t added = store_add_all(store, keys, count, fresh);
    for (size_t i = 0; i < added; i++)
        if (!memmem(keys, count * sizeof *keys, &fresh[i], sizeof *fresh) || !is_new(set, &fresh[i], 1))
            errx(1, "%u bits: a key that is not new is given as fresh", bits);
    for (size_t i = 0; i < count; i++)
        if (is_new(set, &keys[i], 1))
            errx(1, "%u bits: a new key is taken as seen", bits);
    if (store->count != before + added)
        errx(1, "%u bits: the count is %zu, not %zu", bits, store->count, before + added);
}

/* Keys widen as the table grows. */
static void test_store(unsigned first_bits, unsigned last_bits) {
    enum { BATCHES = 3000 };
    InternTable set = {};
    Store store = {};
    store_open(&store);
    for (unsigned batch = 0; batch < BATCHES; batch++) {
        bool was_dense = store.is_dense;
        add_batch(&store, &set, first_bits + (last_bits - first_bits + 1) * batch / BATCHES);
        changes[store.is_dense] += store.is_dense != was_dense;
    }
    store_close(&store);
    intern_free(&set);
}

enum { WORKERS = 3, SHARED_KEYS = 1 << 14, SHARED_BATCH = 1 << 12 };

static Store shared;
static Word shared_keys[SHARED_KEYS];
static Haul hauls[WORKERS];

static void bring_keys(int worker) {
    hauls[worker].fresh.count = 0;
    for (size_t first = 0; first < SHARED_KEYS; first += SHARED_BATCH)
        store_share(&shared, shared_keys + first, SHARED_BATCH, &hauls[worker]);
}

/* Every worker brings the same keys at once, and each new key must come out as fresh just once. Keys widen in
 * the last rounds, when a table is large enough for the workers to move it together. */
static void test_sharing(unsigned first_bits, unsigned last_bits) {
    enum { ROUNDS = 64, WIDE_ROUNDS = 4 };
    InternTable set = {};
    crew_open(WORKERS);
    store_open(&shared);
    for (int round = 0; round < ROUNDS; round++) {
        unsigned bits = round < ROUNDS - WIDE_ROUNDS ? first_bits : last_bits;
        for (size_t i = 0; i < SHARED_KEYS; i++)
            shared_keys[i] = draw_key(&set, bits);
        store_reserve(&shared, shared.count + SHARED_KEYS);
        crew_run(bring_keys);
        for (int w = 0; w < WORKERS; w++) {
            store_finish_haul(&shared, &hauls[w]);
            ARRAY_EACH(key, hauls[w].fresh)
                if (!is_new(&set, key, 1))
                    errx(1, "%u bits: a key is fresh twice", bits);
        }
        for (size_t i = 0; i < SHARED_KEYS; i++)
            if (is_new(&set, &shared_keys[i], 1))
                errx(1, "%u bits: a key is fresh for no worker", bits);
        if (shared.count != set.strings.count)
            errx(1, "%u bits: the shared count is %zu, not %zu", bits, shared.count, set.strings.count);
    }
    store_close(&shared);
    intern_free(&set);
}

/* Walks at random. Keys and states must pair off one to one, and a key must unfold to its state. */
static void test_tree(void) {
    size_t width = packing.width;
    static Forest forest, checker;
    static Edges edges;
    InternTable states = {}, keys = {};
    Word sources[BATCH];
    tree_open();
    for (size_t i = 0; i < BATCH; i++)
        sources[i] = tree_key((Word[MAX_WIDTH]){});
    for (unsigned round = 0; round < 200; round++) {
        Batch batch = tree_unfold(&forest, sources, BATCH);
        edges_clear(&edges);
        for (size_t e = 0; e < BATCH; e++) {
            Word delta[MAX_WIDTH] = {};
            size_t word = hash_draw(&seed, (uint32_t)width);
            delta[word] = hash_word(hash_draw(&seed, 2 + round / 20));
            uint32_t source = hash_draw(&seed, BATCH);
            edges_apply(edges_add(&edges, source, 0), batch_state(batch, source), delta);
        }
        tree_find_keys(&forest, &edges);
        memcpy(sources, tree_finish_keys(&forest, &edges), sizeof sources);
        size_t size = width * sizeof(Word);
        if (memcmp(tree_unfold(&checker, sources, BATCH).states, edges.targets, BATCH * size) != 0)
            errx(1, "%zu words: a key unfolds to another state", width);
        for (size_t e = 0; e < BATCH; e++)
            if (intern(&states, edges_target(&edges, e), size) != intern(&keys, &sources[e], sizeof(Word)) ||
                tree_key(edges_target(&edges, e)) != sources[e])
                errx(1, "%zu words: keys and states do not pair off", width);
    }
    intern_free(&states);
    intern_free(&keys);
}

int main(void) {
    static const unsigned bits[][2] = {{1, 20}, {4, 28}, {32, 32}, {10, 64}, {38, 48}, {64, 64}};
    for (size_t i = 0; i < COUNT_OF(bits); i++)
        test_store(bits[i][0], bits[i][1]);
    if (!changes[0] || !changes[1])
        errx(1, "the store did not change its form both ways");
    test_sharing(20, 22);
    test_sharing(30, 56);
    test_sharing(WORD_BITS, WORD_BITS);
    for (packing.width = 1; packing.width <= MAX_WIDTH; packing.width++)
        while (attempt_run(test_tree) == ATTEMPT_OUTDATED) /* the root needs fewer children */
            continue;
    return 0;
}
