/* gates.h: the instructions of a circuit. Each fills a column, which has a byte or a word for each of a batch's states,
 * from up to three others. None branches on a state, and all are safe whatever their inputs hold. */
#ifndef TABLEAU_CIRCUITS_GATES_H
#define TABLEAU_CIRCUITS_GATES_H

#include "tableau/circuits/operators.h"

#ifndef LANES /* a multiple of 64 */
#define LANES 1024
#endif

enum { BYTE_VALUES = 256 };

typedef enum : uint8_t {
    /* These give bytes. */
    GATE_PLANE,    /* byte `constant` of the packed state; it is never run, as its column is already there */
    GATE_FILL,     /* constant */
    GATE_BITS,     /* the bits of a under the mask `constant`, moved up by `shift`, which keeps them in the byte */
    GATE_TABLE,    /* table[a], in BYTE_VALUES bytes of which the first `constant` matter */
    GATE_BYTES,    /* a op b, for OP_EQUAL, OP_BELOW, OP_ADD, OP_AND, OP_OR or OP_XOR */
    GATE_SELECT,   /* a ? b : c, where a is 0 or 1 */
    GATE_LOW_BYTE, /* of the word a */
    GATE_CLASS,    /* table[a], in `constant` bytes, for the word a */

    /* These give words. */
    GATE_WORD,        /* word `constant` of the packed state; it is never run either */
    GATE_FILL_WORDS,  /* constant */
    GATE_WIDEN,       /* the byte a */
    GATE_LOOK_UP,     /* table[a], in `constant` words */
    GATE_FIND,        /* the number of a in the Numbering `table`, or else its count; only where the byte b is 1 */
    GATE_WORDS,       /* a op b */
    GATE_WORDS_FIXED, /* a op constant */
    GATE_SELECT_WORDS,
} GateKind;

static inline bool gate_gives_words(GateKind kind) { return kind >= GATE_WORD; }

/* A column, by where it starts in the working space. */
typedef uint32_t Offset;

typedef struct {
    GateKind kind;
    Operator op;
    int8_t shift;
    Offset out, a, b, c;
    Word constant;
    const void *table;
} Gate;

/* `columns` must be aligned to 64 bytes. */
void gates_run(const Gate *gates, size_t count, uint8_t *columns);

/* About how many cycles a gate takes, with the instructions that this build may use. */
unsigned gate_cycles(const Gate *gate);

#endif
