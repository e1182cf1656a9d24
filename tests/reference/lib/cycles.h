/* cycles.h: fair cycles, by the fixpoint of Emerson and Lei. Every kind of fairness and acceptance is a set of debts:
 * a cycle is fair if each debt that one of its arcs owes is paid by one of its arcs. */
#ifndef REFERENCE_CYCLES_H
#define REFERENCE_CYCLES_H

#include <stdint.h>

#include "base/alloc.h"

typedef struct {
    uint64_t owes, pays;
} Debts;

typedef struct {
    size_t source, target;
    Debts debts;
} Arc;

typedef ARRAY(Arc) Arcs;

/* For each node, whether it leads to a fair cycle. The caller frees the result. */
bool *cycles_find(const Arcs *arcs, size_t node_count);

#endif
