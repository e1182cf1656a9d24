/* operators.h: the arithmetic of circuits, on words. Each operator is defined for all operands, since a circuit also
 * computes in lanes whose results it does not use. */
#ifndef TABLEAU_CIRCUITS_OPERATORS_H
#define TABLEAU_CIRCUITS_OPERATORS_H

#include <stdckdint.h>

#include "tableau/store/bits.h"

/* X(name, cycles for a lane beyond those of an addition, its result for the words a and b). */
#define OPERATORS(X)                                                         \
    X(EQUAL, 0, a == b)                                                      \
    X(BELOW, 0, a < b)                                                       \
    X(LESS, 0, (int64_t)a < (int64_t)b)                                      \
    X(ADD_OVERFLOWS, 0, (~(a ^ b) & (a ^ (a + b))) >> 63)                    \
    X(SUB_OVERFLOWS, 0, ((a ^ b) & (a ^ (a - b))) >> 63)                     \
    X(MUL_OVERFLOWS, 2, ckd_mul(&(int64_t){}, (int64_t)a, (int64_t)b))       \
    X(ADD, 0, a + b)                                                         \
    X(SUB, 0, a - b)                                                         \
    X(MUL, 0, (a) * (b))                                                     \
    X(MUL_HIGH, 2, (Word)((unsigned __int128)a * b >> 64))                   \
    X(MUL_HIGH_SIGNED, 2, (Word)((__int128)(int64_t)a * (int64_t)b >> 64))   \
    X(DIVIDE, 10, b ? a / b : 0)                                             \
    X(REMAINDER, 10, b ? a % b : 0)                                          \
    X(DIVIDE_SIGNED, 10, b + 1 > 1 ? (Word)((int64_t)a / (int64_t)b) : 0)    \
    X(REMAINDER_SIGNED, 10, b + 1 > 1 ? (Word)((int64_t)a % (int64_t)b) : 0) \
    X(AND, 0, (a) & (b))                                                     \
    X(OR, 0, a | b)                                                          \
    X(XOR, 0, a ^ b)                                                         \
    X(SHIFT_LEFT, 0, a << b % 64)                                            \
    X(SHIFT_RIGHT, 0, a >> b % 64)                                           \
    X(SHIFT_SIGNED, 0, (Word)((int64_t)a >> b % 64))                         \
    X(COUNT_BITS, 1, bits_count((a) & (b)))

#define OPERATOR_NAME(name, cycles, result) OP_##name,
typedef enum : uint8_t { OPERATORS(OPERATOR_NAME) } Operator;

static inline bool operator_compares(Operator op) { return op == OP_EQUAL || op == OP_BELOW || op == OP_LESS; }

/* Whether it gives a when b is 0. */
static inline bool operator_ignores_zero(Operator op) {
    return op == OP_ADD || op == OP_SUB || op == OP_OR || op == OP_XOR || op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT ||
           op == OP_SHIFT_SIGNED;
}

static inline Word operate(Operator op, Word a, Word b) {
#define OPERATOR_CASE(name, cycles, result) \
    case OP_##name: return result;
    switch (op) { OPERATORS(OPERATOR_CASE) }
    return 0;
}

#endif
