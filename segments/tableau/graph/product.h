/* product.h: the program's graph with one property segment running alongside; or with none, the graph itself.
 *
 * The segment's continuation is part of the state. An edge is its step in the source, followed by the program's. A run
 * that has ended repeats its last state, by an edge labelled LABEL_STUTTER. */
#ifndef TABLEAU_GRAPH_PRODUCT_H
#define TABLEAU_GRAPH_PRODUCT_H

#include "tableau/findings.h"
#include "tableau/graph/expand.h"
#include "tableau/store/store.h"

/* Empty when zeroed. */
typedef struct {
    Expansion program;
    Lookup lookup;
    Edges watcher;         /* the segment's own steps */
    ARRAY(uint32_t) via;   /* by edge: which of those it starts with */
    ARRAY(bool) unsettled; /* by those steps: whether a look-up left some step to be run */
} Product;

/* `watcher` is -1 for none. */
void product_open(int watcher);

/* The batch's edges, with the program's labels, and its failures. They last until the product is next expanded. */
const Edges *product_expand(Product *product, Batch batch);

/* Only the segment's own steps. */
const Edges *product_step_watcher(Product *product, Batch batch);

/* As expand_look_up, but with a watcher any miss unsettles its state instead. The failures mean nothing. */
const Edges *product_look_up(Product *product, Batch batch, bool *unsettled);
void product_count_look_ups(Product *product);

/* Appends the keys of the states from which the segment's last steps accept, given the keys of the batch. */
void product_list_accepting(const Product *product, const Word *keys, Keys *accepting);

/* Needs a watcher. */
static inline bool product_accepts(const Product *product, size_t edge) {
    return label_infos[product->watcher.labels[product->via.items[edge]]].accepts;
}

/* Adds the labels of the steps that make up an edge. */
void product_add_to_path(const Product *product, size_t edge, Path *path);

#endif
