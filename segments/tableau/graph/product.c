#include "tableau/graph/product.h"

#include <string.h>

static Actors watchers; /* one or none */

void product_open(int watcher) {
    watchers.count = 0;
    if (watcher >= 0)
        ARRAY_PUSH(watchers, ACTOR_WATCHER + watcher);
}

/* Turns the program's edges, which start where the watcher's steps end, into edges from the batch. */
static void join_edges(Product *product) {
    Edges *edges = &product->program.edges;
    ARRAY_RESERVE(product->via, edges->count);
    for (size_t e = 0; e < edges->count; e++) {
        product->via.items[e] = edges->sources[e];
        edges->sources[e] = product->watcher.sources[edges->sources[e]];
    }
}

static void unsettle_missed(Walk *walk, bool *unsettled) {
    ARRAY_EACH(miss, walk->missed)
        unsettled[miss->source] = true;
    walk->missed.count = 0;
}

const Edges *product_look_up(Product *product, Batch batch, bool *unsettled) {
    Edges *watcher = &product->watcher;
    if (!watchers.count) {
        expand_look_up(&product->program, batch, unsettled);
        return &product->program.edges;
    }
    lookup_batch(&product->lookup, batch, &watchers, watcher);
    expand_mark_new_failures(watcher, unsettled);
    unsettle_missed(&product->lookup.walk, unsettled);
    ARRAY_RESERVE(product->unsettled, watcher->count + 1);
    expand_look_up(&product->program, (Batch){watcher->targets, watcher->count},
                   memset(product->unsettled.items, false, watcher->count));
    unsettle_missed(&product->program.lookup.walk, product->unsettled.items);
    for (size_t step = 0; step < watcher->count; step++)
        unsettled[watcher->sources[step]] |= product->unsettled.items[step];
    join_edges(product);
    return &product->program.edges;
}

void product_count_look_ups(Product *product) {
    lookup_settle(&product->lookup, &watchers);
    expand_count_look_ups(&product->program);
}

const Edges *product_step_watcher(Product *product, Batch batch) {
    memo_expand(&product->lookup, batch, &watchers, &product->watcher);
    return &product->watcher;
}

const Edges *product_expand(Product *product, Batch batch) {
    Edges *edges = &product->program.edges, *watcher = &product->watcher;
    if (!watchers.count) {
        expand(&product->program, batch);
        return edges;
    }
    product_step_watcher(product, batch);
    expand(&product->program, (Batch){watcher->targets, watcher->count});
    join_edges(product);
    ARRAY_EACH(failure, edges->failures)
        failure->source = watcher->sources[failure->source];
    ARRAY_EACH(failure, watcher->failures)
        ARRAY_PUSH(edges->failures, *failure);
    return edges;
}

void product_add_to_path(const Product *product, size_t edge, Path *path) {
    if (watchers.count)
        ARRAY_PUSH(*path, product->watcher.labels[product->via.items[edge]]);
    if (product->program.edges.labels[edge] != LABEL_STUTTER)
        label_add_steps(product->program.edges.labels[edge], path);
}

void product_list_accepting(const Product *product, const Word *keys, Keys *accepting) {
    const Edges *steps = &product->watcher;
    size_t count = watchers.count ? steps->count : 0, end = accepting->count;
    ARRAY_RESERVE(*accepting, end + count);
    for (size_t e = 0; e < count; e++) {
        accepting->items[end] = keys[steps->sources[e]];
        end += label_infos[steps->labels[e]].accepts;
    }
    accepting->count = end;
}
