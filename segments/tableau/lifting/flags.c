#include "tableau/lifting/flags.h"

typedef enum { OVERFLOW, BELOW, EQUAL, BELOW_OR_EQUAL, SIGN, PARITY, LESS, LESS_OR_EQUAL } Condition;

/* At the top of a word, an operand of any size overflows and has its sign as a word does. */
static Term raised(const Flags *flags, Term operand) {
    return term_with(OP_SHIFT_LEFT, operand, WORD_BITS - 8 * (Word)flags->size);
}

static Term of_comparison(const Flags *flags, Condition condition) {
    Term a = flags->a, b = flags->b;
    switch (condition) {
    case OVERFLOW: return term_apply(OP_SUB_OVERFLOWS, raised(flags, a), raised(flags, b));
    case BELOW: return term_apply(OP_BELOW, a, b);
    case EQUAL: return term_apply(OP_EQUAL, a, b);
    case BELOW_OR_EQUAL: return term_not(term_apply(OP_BELOW, b, a));
    case SIGN: return term_with(OP_LESS, raised(flags, term_apply(OP_SUB, a, b)), 0);
    case LESS: return term_apply(OP_LESS, raised(flags, a), raised(flags, b));
    case LESS_OR_EQUAL: return term_not(term_apply(OP_LESS, raised(flags, b), raised(flags, a)));
    default: return TERM_UNKNOWN;
    }
}

static Term of_sum(const Flags *flags, Condition condition) {
    switch (condition) {
    case OVERFLOW: return term_apply(OP_ADD_OVERFLOWS, raised(flags, flags->a), raised(flags, flags->b));
    case BELOW: return term_apply(OP_BELOW, flags->result, flags->a);
    case EQUAL: return term_with(OP_EQUAL, flags->result, 0);
    case SIGN: return term_with(OP_LESS, raised(flags, flags->result), 0);
    default: return TERM_UNKNOWN;
    }
}

static Term holds(const Flags *flags, Condition condition) {
    if (flags->keeps_carry && (condition == BELOW || condition == BELOW_OR_EQUAL))
        return TERM_UNKNOWN;
    switch (flags->kind) {
    case FLAGS_ADD: return of_sum(flags, condition);
    case FLAGS_SUB: return of_comparison(flags, condition);
    case FLAGS_LOGIC:
        return of_comparison(&(Flags){.size = flags->size, .a = flags->result, .b = term_constant(0)}, condition);
    case FLAGS_MUL:
        return condition > BELOW
                   ? TERM_UNKNOWN
                   : term_apply(OP_MUL_OVERFLOWS, raised(flags, flags->a), term_signed(flags->b, flags->size));
    default: return TERM_UNKNOWN;
    }
}

Term flags_condition(const Flags *flags, unsigned code) {
    Term condition = holds(flags, (code & 15) / 2);
    return code & 1 ? term_not(condition) : condition;
}
