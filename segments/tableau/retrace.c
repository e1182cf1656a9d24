#include "tableau/retrace.h"

#include <assert.h>
#include <string.h>

#include "tableau/graph/product.h"
#include "tableau/graph/starts.h"
#include "tableau/limits.h"
#include "tableau/store/tree.h"

enum { BATCH = 1024 };

static Forest forest;
static Product product;

/* The states that were expanded last. In a deep and narrow search, they hold many steps of the way. */
typedef struct {
    Stretch stretch;
    Batch batch;
    const Edges *edges;
} Expanded;

static Batch states_at(const Frontier *frontier, Stretch stretch) {
    Word keys[BATCH];
    frontier_read(frontier, stretch, keys);
    return tree_unfold(&forest, keys, stretch.count);
}

/* Of the edges to a state, the one with the least source and actor, so that the path does not depend on the memo.
 * SIZE_MAX if there is none. */
static size_t edge_to(const Edges *edges, const Word *state) {
    size_t best = SIZE_MAX;
    for (size_t e = 0; e < edges->count; e++) {
        if (memcmp(edges_target(edges, e), state, packing.width * sizeof *state) != 0)
            continue;
        if (best == SIZE_MAX || edges->sources[e] < edges->sources[best] ||
            (edges->sources[e] == edges->sources[best] &&
             label_actor(edges->labels[e]) < label_actor(edges->labels[best])))
            best = e;
    }
    return best;
}

/* Expands a stretch batch by batch, as it may be a whole round, up to the first edge to a state. Returns that edge. */
static size_t expand_up_to(const Frontier *frontier, Stretch parents, const Word *state, Expanded *last) {
    for (size_t done = 0; done < parents.count; done += BATCH) {
        if (!last->edges || last->stretch.first != parents.first + done) {
            last->stretch = (Stretch){parents.first + done, least(parents.count - done, BATCH)};
            last->batch = states_at(frontier, last->stretch);
            last->edges = product_expand(&product, last->batch);
        }
        size_t edge = edge_to(last->edges, state);
        if (edge != SIZE_MAX)
            return edge;
    }
    limits_stop("a violation was found, but a step on the way to it does not repeat itself");
}

static Label start_of(const Word *state, Word *scratch) {
    for (size_t start = 0;; start++) {
        assert(start < starts_count());
        Label label = starts_pack(start, scratch);
        if (memcmp(scratch, state, packing.width * sizeof *state) == 0)
            return label;
    }
}

static void reverse(Label *labels, size_t count) {
    for (size_t i = 0; i < count / 2; i++) {
        Label swapped = labels[i];
        labels[i] = labels[count - 1 - i];
        labels[count - 1 - i] = swapped;
    }
}

void retrace(const Frontier *frontier, size_t position, Path *path) {
    static ARRAY(Word) words;
    size_t size = packing.width * sizeof(Word);
    ARRAY_RESERVE(words, 2 * packing.width);
    Word *state = memcpy(words.items, states_at(frontier, (Stretch){position, 1}).states, size);

    path->count = 0;
    Expanded last = {};
    for (Stretch parents; (parents = frontier_parents(frontier, position)).count;) {
        size_t edge = expand_up_to(frontier, parents, state, &last), before = path->count;
        product_add_to_path(&product, edge, path);
        reverse(path->items + before, path->count - before);
        position = last.stretch.first + last.edges->sources[edge];
        memcpy(state, batch_state(last.batch, last.edges->sources[edge]), size);
    }
    size_t before = path->count;
    label_add_steps(start_of(state, state + packing.width), path);
    reverse(path->items + before, path->count - before);
    reverse(path->items, path->count);
}

size_t retrace_find(const Frontier *frontier, bool (*is_wanted)(Word key), Word *key) {
    Word keys[BATCH];
    for (size_t position = 0; position < frontier->tail; position++) {
        size_t left = frontier->tail - position;
        if (position % COUNT_OF(keys) == 0)
            frontier_read(frontier, (Stretch){position, least(left, COUNT_OF(keys))}, keys);
        if (is_wanted(*key = keys[position % COUNT_OF(keys)]))
            return position;
    }
    return SIZE_MAX;
}
