/* terms.h: a word that a step computes, as a function of the state that it starts from.
 *
 * Most words of a program take few values. Such a term is narrow: a wire of bytes gives a code for each state, and a
 * list gives each code's value. Arithmetic with constants only changes the list, so it needs no gate, and shows at once
 * that an index is in bounds or that a sum cannot overflow. Two wires are paired into one while their codes fit in a
 * byte. Beyond that a term is wide, and its wire holds the words themselves.
 *
 * Terms last until the next terms_open, and equal ones have equal numbers. An operation on TERM_UNKNOWN gives it back.
 */
#ifndef TABLEAU_LIFTING_TERMS_H
#define TABLEAU_LIFTING_TERMS_H

#include "tableau/circuits/netlist.h"

typedef uint32_t Term;
enum { TERM_UNKNOWN };

typedef struct {
    Wire wire;      /* 0 for a constant */
    uint16_t count; /* of codes; 0 if it is wide, and the first value then has every bit that it may have */
    bool in_frame;  /* it is an address on the stack. That is made up, so whatever would reveal it is unknown. */
    uint8_t spare;
    Word values[BYTE_VALUES];
} Meaning;

void terms_open(void);

/* Only its first `count` values are there, and it moves when a term is made. Not for TERM_UNKNOWN. */
const Meaning *term_meaning(Term term);

Term term_constant(Word value);
Term term_frame_address(Word address);

/* The values on a wire of bytes, which are below `count` in every lane that is not doubted; or on a wire of words. */
Term term_of_bytes(Wire wire, size_t count);
Term term_of_words(Wire wire, Word bits);

Term term_apply(Operator op, Term a, Term b);

static inline Term term_with(Operator op, Term a, Word b) { return term_apply(op, a, term_constant(b)); }

/* A condition is a narrow term that is 0 or 1. */
static inline Term term_not(Term condition) { return term_with(OP_XOR, condition, 1); }
Term term_is(Term narrow, Word value); /* it must be known, and may be an address on the stack */
Term term_select(Term condition, Term yes, Term no);

/* The word with only its low bytes, and the same with their sign. */
static inline Term term_low(Term a, size_t size) { return term_with(OP_AND, a, UINT64_MAX >> (64 - 8 * size)); }
static inline Term term_signed(Term a, size_t size) {
    return term_with(OP_SHIFT_SIGNED, term_with(OP_SHIFT_LEFT, a, 64 - 8 * size), 64 - 8 * size);
}

/* table[index], or the last of the table if that is too short. */
Term term_look_up(Term index, const Word *table, size_t count);

/* The place of a key among some distinct ones, or else their count. It is right only where the condition holds. */
Term term_find(Term key, const Word *keys, size_t count, Term condition);

/* A wire with the term's lowest byte. Not for an unknown term, or an address on the stack. */
Wire term_wire(Term term);

#endif
