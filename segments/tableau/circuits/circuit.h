/* circuit.h: all of an actor's steps as straight-line code, which takes a whole batch of states at once.
 *
 * For each state it gives either exactly the actor's edges, or nothing but its doubt. It doubts wherever a step would
 * fail, or do anything that it was not built for. Running one changes nothing that is shared. */
#ifndef TABLEAU_CIRCUITS_CIRCUIT_H
#define TABLEAU_CIRCUITS_CIRCUIT_H

#include "base/intern.h"
#include "tableau/circuits/bench.h"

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

enum { EXIT_CYCLES = LANES / 6 }; /* to find an exit's lanes */

typedef struct {
    Word blocks[LANES / WORD_BITS];
} Lanes;

/* Adds the edges of the bench's states, but for those that it doubts. Returns about how many cycles that took. */
size_t circuit_run(const Circuit *circuit, Bench *bench, Edges *edges, Lanes *doubted);

void circuit_free(Circuit *circuit); /* or null */

#endif
