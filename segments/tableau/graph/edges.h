/* edges.h: a batch of packed states, and what comes of expanding it. Searches see nothing else of the program. */
#ifndef TABLEAU_GRAPH_EDGES_H
#define TABLEAU_GRAPH_EDGES_H

#include "base/basics.h"
#include "tableau/graph/labels.h"
#include "tableau/store/packing.h"

typedef struct {
    const Word *states; /* packing.width words each */
    size_t count;
} Batch;

/* A step, or a state, that goes wrong. */
typedef struct {
    uint32_t source;
    Label label;
    uint32_t fault; /* from findings_number */
} Failure;

/* Edge e leads from the batch's state sources[e] to the e-th state in `targets`. Their order means nothing. */
typedef struct {
    Word *targets;
    uint32_t *sources;
    Label *labels;
    size_t count, capacity, width;
    ARRAY(Failure) failures;
} Edges;

static inline const Word *batch_state(Batch batch, size_t index) { return batch.states + index * packing.width; }
static inline Word *edges_target(const Edges *edges, size_t edge) { return edges->targets + edge * packing.width; }

void edges_clear(Edges *edges);
void edges_grow(Edges *edges, size_t more);

static inline void edges_reserve(Edges *edges, size_t more) {
    if (edges->count + more > edges->capacity)
        edges_grow(edges, more);
}

/* Adds an edge, and returns where its target goes. */
static inline Word *edges_add(Edges *edges, uint32_t source, Label label) {
    edges_reserve(edges, 1);
    edges->sources[edges->count] = source;
    edges->labels[edges->count] = label;
    return edges_target(edges, edges->count++);
}

static inline void edges_apply(Word *target, const Word *state, const Word *delta) {
    for (size_t word = 0; word < packing.width; word++)
        target[word] = state[word] ^ delta[word];
}

/* Calls an always-inlined function with packing.width as its last argument, and as a constant if that is small. */
#define EDGES_BY_WIDTH(function, ...)                \
    (packing.width == 1   ? function(__VA_ARGS__, 1) \
     : packing.width == 2 ? function(__VA_ARGS__, 2) \
     : packing.width == 3 ? function(__VA_ARGS__, 3) \
     : packing.width == 4 ? function(__VA_ARGS__, 4) \
     : packing.width == 5 ? function(__VA_ARGS__, 5) \
     : packing.width == 6 ? function(__VA_ARGS__, 6) \
     : packing.width == 7 ? function(__VA_ARGS__, 7) \
     : packing.width == 8 ? function(__VA_ARGS__, 8) \
                          : function(__VA_ARGS__, packing.width))

#endif
