#include "ltl/cycles/graph.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/pages.h"
#include "tableau/attempt.h"
#include "tableau/limits.h"
#include "tableau/store/subset.h"
#include "tableau/store/tree.h"

enum { BATCH = 256 };

Graph graph;

static Product product;
static Forest forest;
static Keys words;
static ARRAY(Word) wanted;
static ARRAY(uint32_t) numbers;

void graph_close(void) {
    numbering_close(&graph.keys);
    free(graph.vertices.items);
    free(graph.arcs.items);
    graph = (Graph){};
}

void graph_open(void) {
    graph_close();
    numbering_open(&graph.keys);
    for (int i = 0; i < 2; i++)
        ARRAY_PUSH(graph.vertices, (Vertex){});
}

NodeId graph_find(Word key) { return numbering_find(&graph.keys, ~key); }

/* Makes a node of each key, complements them, and leaves their numbers in `numbers`. */
static void add_nodes(Keys *given) {
    ARRAY_RESERVE(numbers, given->count);
    size_t blocks = subset_blocks(given->count);
    ARRAY_RESERVE(wanted, blocks);
    for (size_t block = 0; block < blocks; block++)
        wanted.items[block] = subset_below(given->count, block);
    Word none = 0, *keys = given->items;
    for (size_t i = 0, count = given->count; i < count; i++)
        none |= !(keys[i] = ~keys[i]);
    if (none) /* every bit of a key is in use; with more room, that will not be so */
        attempt_end(ATTEMPT_OVERFLOWED);
    numbering_find_all(&graph.keys, (Column){keys, 1}, numbers.items, wanted.items, blocks);
    for (size_t block = 0; block < blocks; block++)
        SUBSET_EACH(i, wanted.items[block], block)
            numbers.items[i] = numbering_add(&graph.keys, keys[i]);
}

void graph_seed(Keys *seeds) { add_nodes(seeds); }

/* Expands consecutive nodes, and leaves the keys of the edges' targets in `words`. */
static const Edges *expand_nodes(NodeId first, size_t count) {
    Word keys[BATCH];
    for (size_t i = 0; i < count; i++)
        keys[i] = ~graph.keys.words[first + i];
    const Edges *edges = product_expand(&product, tree_unfold(&forest, keys, count));
    tree_find_keys(&forest, edges);
    ARRAY_RESERVE(words, edges->count);
    if ((words.count = edges->count))
        memcpy(words.items, tree_finish_keys(&forest, edges), edges->count * sizeof(Word));
    return edges;
}

static void reserve_arcs(size_t more) {
    if (graph.arcs.count + more <= graph.arcs.capacity)
        return;
    if (graph.arcs.count + more > UINT32_MAX / 2)
        alloc_failed();
    ARRAY_RESERVE(graph.arcs, graph.arcs.count + more);
    pages_prefer_huge(graph.arcs.items, graph.arcs.capacity * sizeof(GraphArc));
}

static void add_batch(size_t count) {
    const Edges *edges = expand_nodes(graph_end(), count);
    add_nodes(&words);
    uint32_t next[BATCH + 1] = {(uint32_t)graph.arcs.count}; /* by source: where its next arc goes */
    for (size_t e = 0; e < edges->count; e++)
        next[edges->sources[e] + 1]++;
    ARRAY_EACH(failure, edges->failures)
        next[failure->source + 1] += label_obliges(failure->label);
    for (size_t source = 1; source <= count; source++)
        ARRAY_PUSH(graph.vertices, (Vertex){next[source] += next[source - 1], 0});
    reserve_arcs(edges->count + edges->failures.count);
    for (size_t e = 0; e < edges->count; e++)
        graph.arcs.items[next[edges->sources[e]]++] =
            (GraphArc){numbers.items[e], edges->labels[e], product_accepts(&product, e), false};
    ARRAY_EACH(failure, edges->failures) /* a task whose step goes wrong can still take it, as fairness must know */
        if (label_obliges(failure->label))
            graph.arcs.items[next[failure->source]++] = (GraphArc){.label = (Label)label_actor(failure->label)};
    graph.arcs.count = graph.vertices.items[graph_end()].first_arc;
}

void graph_grow(size_t limit) {
    while (graph_end() < least(graph.keys.count, limit)) {
        add_batch(least(least(graph.keys.count, limit) - graph_end(), BATCH));
        limits_poll();
    }
}

void graph_add_to_path(NodeId source, const GraphArc *arc, Path *path) {
    const Edges *edges = expand_nodes(source, 1);
    size_t e = 0;
    while (e < edges->count && !(edges->labels[e] == arc->label && product_accepts(&product, e) == arc->accepts &&
                                 graph_find(words.items[e]) == arc->target))
        e++;
    assert(e < edges->count);
    product_add_to_path(&product, e, path);
}
