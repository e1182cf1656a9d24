/* bdd.h: Boolean functions as reduced ordered binary decision diagrams (Bryant, 1986).
 * Lower variables are tested first, and equal functions are equal numbers.
 * There is one table, which only grows until bdd_reset, and is paid for from the budget. */
#ifndef LTL_BDD_H
#define LTL_BDD_H

#include <stdint.h>

typedef uint32_t Bdd;
enum { BDD_FALSE, BDD_TRUE };

typedef struct {
    uint32_t variable; /* UINT32_MAX in a constant */
    Bdd low, high;     /* the function when the variable is false, and when it is true */
} BddNode;

/* Forgets every function. Must be called before the first is made. */
void bdd_reset(void);

BddNode bdd_node(Bdd f);
Bdd bdd_variable(uint32_t variable);
Bdd bdd_if(Bdd condition, Bdd then, Bdd otherwise);

static inline Bdd bdd_not(Bdd f) { return bdd_if(f, BDD_FALSE, BDD_TRUE); }
static inline Bdd bdd_and(Bdd f, Bdd g) { return bdd_if(f, g, BDD_FALSE); }
static inline Bdd bdd_or(Bdd f, Bdd g) { return bdd_if(f, BDD_TRUE, g); }
static inline Bdd bdd_minus(Bdd f, Bdd g) { return bdd_if(g, BDD_FALSE, f); }
static inline bool bdd_implies(Bdd f, Bdd g) { return bdd_minus(f, g) == BDD_FALSE; }

/* A function that equals f wherever `known` holds, and drops the tests that this decides (Coudert and Madre, 1990). */
Bdd bdd_given(Bdd f, Bdd known);

/* f, with every path that reaches its node `part` ending in a constant instead. */
Bdd bdd_cut(Bdd f, Bdd part, Bdd constant);

/* A conjunction of variables serves as a set of them: BDD_TRUE is empty, bdd_and unites, and BDD_FALSE holds all. */
typedef Bdd BddSet;
bool bdd_subset(BddSet part, BddSet whole);
BddSet bdd_intersection(BddSet a, BddSet b);

#endif
