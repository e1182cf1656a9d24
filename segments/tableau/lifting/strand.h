/* strand.h: the states whose steps have come to the same point, with their registers and memory as terms. */
#ifndef TABLEAU_LIFTING_STRAND_H
#define TABLEAU_LIFTING_STRAND_H

#include "machine/encoding.h"
#include "tableau/lifting/knowledge.h"
#include "tableau/lifting/pieces.h"

enum { STRAND_CALLS = 16, STRAND_STACK = 4096, VECTOR_SIZE = 16 };

constexpr Word STRAND_STACK_TOP = UINT64_C(1) << 46; /* made up */
constexpr uintptr_t STRAND_END = UINTPTR_MAX;        /* where a step returns to */

typedef enum { STEP_IN_SEGMENT, STEP_HAS_LEFT, STEP_HAS_ENDED } Progress;

/* All that two strands must share to be merged. */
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

static_assert(sizeof(Point) == (STRAND_CALLS + 6) * sizeof(uintptr_t), "points are compared as bytes");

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

static inline uintptr_t *strand_code(Strand *strand) { return &strand->at.code[strand->at.depth]; }
static inline void strand_lose(Strand *strand) { strand->fate = STRAND_LOST; }

/* The pieces of one of strand_cells. They move when another is asked for. */
Piece *strand_cell(Strand *strand, size_t index);

/* Of an address in the stack's window. */
static inline Piece *strand_stack_at(Strand *strand, uintptr_t address) {
    return &strand->processor.stack[STRAND_STACK - (STRAND_STACK_TOP - address)];
}

/* Where a condition holds, as far as the strand knows. NEITHER is for one that is unknown. */
typedef enum { NEITHER, NEVER, ALWAYS, EITHER } Truth;
Truth strand_truth(const Strand *strand, Term condition);

/* Leaves to doubt the states in which a condition fails. */
void strand_require(Strand *strand, Term condition);

static inline Term strand_get(const Strand *strand, Register r, size_t size) {
    return pieces_read(strand->processor.registers[r], size);
}

/* Moves the stack pointer. */
void strand_set_stack(Strand *strand, Term pointer);

#endif
