/* circuit.h: all of an actor's steps as straight-line code, which takes a whole batch of states at once.
 *
 * For each state it gives either exactly the actor's edges, or nothing but its doubt. It doubts wherever a step would
 * fail, or do anything that it was not built for. Running one changes nothing that is shared. */
#ifndef TABLEAU_CIRCUITS_CIRCUIT_H
#define TABLEAU_CIRCUITS_CIRCUIT_H

#include "base/intern.h"
#include "tableau/circuits/gates.h"
#include "tableau/graph/edges.h"

/* A byte of the packed state, and the column of its new values. */
typedef struct {
    uint32_t byte;
    Offset column;
} Patch;

/* The edges with one label. */
typedef struct {
    Label label;
    Offset taken; /* 1 where there is such an edge */
    ARRAY(Patch) patches;
} Exit;

typedef struct {
    ARRAY(Gate) gates;
    ARRAY(Exit) exits;
    Offset doubt;          /* its lowest bit is set where the circuit says nothing */
    ARRAY(uint32_t) words; /* of the state, that it reads */
    size_t room;           /* bytes of working space */
    unsigned cycles;       /* for a batch with no edges */
    CellList cells;        /* it is wrong once one of these gains a bit */
    InternTable tables;
} Circuit;

/* A batch of at most LANES states, and the working space for them. The columns start with each word of the state and
 * its eight planes. Empty when zeroed. */
typedef struct {
    Batch batch;
    size_t first; /* the source that its first state is, in the edges */
    uint8_t *columns;
    size_t room;
    ARRAY(bool) is_loaded; /* by word */
} Bench;

enum { BENCH_WORD_ROOM = 2 * LANES * sizeof(Word) };

static inline Offset bench_word(size_t word) { return (Offset)(word * BENCH_WORD_ROOM); }
static inline Offset bench_plane(size_t byte) {
    return (Offset)(bench_word(byte / sizeof(Word)) + (sizeof(Word) + byte % sizeof(Word)) * LANES);
}

/* Takes the states of a batch from `first` on, as far as they fit. */
void bench_set(Bench *bench, Batch batch, size_t first);

enum { EXIT_CYCLES = LANES / 6 }; /* to find an exit's lanes */

typedef struct {
    Word blocks[LANES / WORD_BITS];
} Lanes;

/* Adds the edges of the bench's states, but for those that it doubts. Returns about how many cycles that took. */
size_t circuit_run(const Circuit *circuit, Bench *bench, Edges *edges, Lanes *doubted);

void circuit_free(Circuit *circuit); /* or null */

#endif
