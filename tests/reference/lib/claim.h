/* claim.h: formulas, and what they mean on a lasso. Nothing here is shared with the product's ltl/. */
#ifndef REFERENCE_CLAIM_H
#define REFERENCE_CLAIM_H

#include <stddef.h>

#include "base/alloc.h"

/* Bit n says whether the n-th of the atoms a, b, c and d(i) holds. */
typedef unsigned Letter;
enum { LETTERS = 16 };
typedef ARRAY(Letter) Word;

typedef enum { TERM_TRUE, TERM_ATOM, TERM_NOT, TERM_AND, TERM_NEXT, TERM_UNTIL } TermKind;

typedef struct {
    TermKind kind;
    int left, right; /* earlier terms; an atom's number is in `left` */
} Term;

/* A formula in these few operators. The last term is the whole. */
typedef ARRAY(Term) Claim;

/* Reads a formula in which each binary operator has its own parentheses, and spaces stand around operators. */
Claim claim_read(const char *text);

/* Whether it holds on the word whose letters from `loop` on repeat for ever. */
bool claim_holds(const Claim *claim, const Word *word, size_t loop);

/* Whether every until stands under an odd number of negations, so that only a finite prefix can break it. */
bool claim_is_safety(const Claim *claim);

#endif
