/* strand.h: the states whose steps have come to the same point, with their registers and memory as terms.
 *
 * A branch splits a strand in two, and strands that meet are merged, so the work grows with the length of a step and
 * not with the number of its paths. The earliest strand always goes next, which makes them meet where the code's
 * branches do. Every state that is not doubted belongs to at most one strand for each sequence of choices. */
#ifndef TABLEAU_LIFTING_STRAND_H
#define TABLEAU_LIFTING_STRAND_H

#include "machine/stacks/encoding.h"
#include "tableau/lifting/knowledge.h"
#include "tableau/lifting/pieces.h"

enum { STRAND_CALLS = 16, STRAND_STACK = 4096, VECTOR_SIZE = 16 };

#define STRAND_STACK_TOP (UINT64_C(1) << 46) /* made up */
#define STRAND_END UINTPTR_MAX               /* where a step returns to */

typedef enum { STEP_IN_SEGMENT, STEP_HAS_LEFT, STEP_HAS_ENDED } Progress;

/* All that two strands must share to be merged. It has no padding. */
typedef struct {
    uintptr_t code[STRAND_CALLS + 1]; /* the return addresses, outermost first; then the next instruction; then zeros */
    uintptr_t stack;                  /* pointer */
    const cbc__segment *segment;      /* that is running */
    const cbc__segment *staged;
    Label label;
    uint16_t depth; /* of calls */
    uint16_t locks; /* that the task holds */
    uint32_t is_daemon;
    Progress progress;
} Point;

/* The last instruction that set the flags: it added, subtracted or multiplied a and b, or did some logic. */
typedef struct {
    enum { FLAGS_UNKNOWN, FLAGS_ADD, FLAGS_SUB, FLAGS_MUL, FLAGS_LOGIC } kind;
    uint32_t size, keeps_carry;
    Term a, b, result;
} Flags;

typedef struct {
    Piece registers[REGISTERS][sizeof(Word)], vectors[REGISTERS][VECTOR_SIZE];
    Piece next[sizeof(Word)];  /* the number that the packing has for the continuation that was staged */
    Piece stack[STRAND_STACK]; /* unknown below its pointer */
} Processor;

typedef struct {
    Point at;
    Term when; /* the condition that its states meet */
    enum { STRAND_LIVE, STRAND_DONE, STRAND_LOST } fate;
    Flags flags;
    Knowledge knowledge;
    Processor processor;
    ARRAY(Piece) cells; /* eight pieces for each of the first of strand_cells; the rest are as they were */
    size_t split;       /* the latest that it has come of */
} Strand;

/* The cells that the step may touch, with their first contents. */
typedef struct {
    CellId cell;
    Piece first[sizeof(Word)];
} StrandCell;

typedef ARRAY(StrandCell) StrandCells;
extern StrandCells strand_cells;

/* Forgets all strands and cells, and returns one strand with every state. */
Strand *strands_open(void);

/* The earliest strand, or null. Each strand that has been taken, opened or split off must be given back. One that is
 * lost leaves its states to doubt, and one that is done just ends. */
Strand *strands_take(void);
void strands_give(Strand *strand);

static inline uintptr_t *strand_code(Strand *strand) { return &strand->at.code[strand->at.depth]; }
static inline void strand_lose(Strand *strand) { strand->fate = STRAND_LOST; }

/* The pieces of one of strand_cells. They move when another is asked for. */
Piece *strand_cell(Strand *strand, size_t index);

/* Leaves to doubt the states in which a condition fails. */
void strand_require(Strand *strand, Term condition);

/* Returns whether a condition holds for the strand. If that is open, its states where it fails are split off first,
 * into *rest; otherwise that is null. */
bool strand_decide(Strand *strand, Term condition, Strand **rest);

/* One value of a narrow term. The states with any other are split off, and do the present instruction again. */
Word strand_settle(Strand *strand, Term term);

/* A copy with the same states, for another choice. */
Strand *strand_fork(Strand *strand);

static inline Term strand_get(const Strand *strand, Register r, size_t size) {
    return pieces_read(strand->processor.registers[r], size);
}

/* Moves the stack pointer. */
void strand_set_stack(Strand *strand, Term pointer);

#endif
