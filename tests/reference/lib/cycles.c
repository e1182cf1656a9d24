#include "cycles.h"

#include <stdlib.h>

typedef ARRAY(size_t) Nodes;

typedef struct {
    Nodes next[2];   /* forwards and backwards */
    size_t marks[2]; /* the root, plus 1, of the walk that met it in each direction */
    uint64_t paid;   /* at the root of a component, by the arcs within it */
} Node;

enum { FORWARDS, BACKWARDS };

static Node *link_nodes(const Arcs *arcs, size_t count) {
    Node *nodes = alloc_zeroed(count, sizeof *nodes);
    ARRAY_EACH(arc, *arcs) {
        ARRAY_PUSH(nodes[arc->source].next[FORWARDS], arc->target);
        ARRAY_PUSH(nodes[arc->target].next[BACKWARDS], arc->source);
    }
    return nodes;
}

static void free_nodes(Node *nodes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        free(nodes[i].next[FORWARDS].items);
        free(nodes[i].next[BACKWARDS].items);
    }
    free(nodes);
}

static void walk(Node *nodes, size_t node, int direction, size_t root, Nodes *finished) {
    if (nodes[node].marks[direction])
        return;
    nodes[node].marks[direction] = root + 1;
    ARRAY_EACH(next, nodes[node].next[direction])
        walk(nodes, *next, direction, root, finished);
    if (finished)
        ARRAY_PUSH(*finished, node);
}

/* Kosaraju's algorithm: afterwards, a node's backward mark names its strongly connected component. */
static void mark_components(Node *nodes, size_t count) {
    Nodes finished = {};
    for (size_t node = 0; node < count; node++)
        walk(nodes, node, FORWARDS, node, &finished);
    for (size_t i = finished.count; i--;)
        walk(nodes, finished.items[i], BACKWARDS, finished.items[i], nullptr);
    free(finished.items);
}

static Node *component(Node *nodes, size_t node) { return &nodes[nodes[node].marks[BACKWARDS] - 1]; }

/* The arcs that lie within a component, and owe nothing that it does not pay. */
static Arcs solvent(const Arcs *arcs, size_t count) {
    Node *nodes = link_nodes(arcs, count);
    mark_components(nodes, count);
    ARRAY_EACH(arc, *arcs)
        if (component(nodes, arc->source) == component(nodes, arc->target))
            component(nodes, arc->source)->paid |= arc->debts.pays;
    Arcs kept = {};
    ARRAY_EACH(arc, *arcs) {
        const Node *home = component(nodes, arc->source);
        if (home == component(nodes, arc->target) && !(arc->debts.owes & ~home->paid))
            ARRAY_PUSH(kept, *arc);
    }
    free_nodes(nodes, count);
    return kept;
}

bool *cycles_find(const Arcs *arcs, size_t node_count) {
    Arcs fair = solvent(arcs, node_count);
    for (size_t before = arcs->count; fair.count < before;) {
        before = fair.count;
        Arcs kept = solvent(&fair, node_count);
        free(fair.items);
        fair = kept;
    }
    Node *nodes = link_nodes(arcs, node_count);
    ARRAY_EACH(arc, fair)
        walk(nodes, arc->source, BACKWARDS, 0, nullptr);
    bool *leads = alloc_zeroed(node_count, sizeof *leads);
    for (size_t node = 0; node < node_count; node++)
        leads[node] = nodes[node].marks[BACKWARDS];
    free_nodes(nodes, node_count);
    free(fair.items);
    return leads;
}
