/* bench.h: a batch of states, turned into the columns that gates read. Circuits share it, one after another. */
#ifndef TABLEAU_CIRCUITS_BENCH_H
#define TABLEAU_CIRCUITS_BENCH_H

#include "tableau/circuits/gates.h"
#include "tableau/graph/edges.h"

/* A batch of at most LANES states, and the working space for them. The columns start with each word of the state and
 * its eight planes. Empty when zeroed. */
typedef struct {
    Batch batch;
    size_t first; /* the source that its first state is, in the edges */
    uint8_t *columns;
    size_t room;
    ARRAY(bool) is_loaded; /* by word */
} Bench;

enum { BENCH_WORD_ROOM = 2 * sizeof(Word) * LANES };

static inline Offset bench_word(size_t word) { return (Offset)(word * BENCH_WORD_ROOM); }
static inline Offset bench_plane(size_t byte) {
    return (Offset)(bench_word(byte / sizeof(Word)) + (sizeof(Word) + byte % sizeof(Word)) * LANES);
}

/* Takes the states of a batch from `first` on, as far as they fit. */
void bench_set(Bench *bench, Batch batch, size_t first);

/* Makes the working space at least so large, which empties it if it grows. */
void bench_reserve(Bench *bench, size_t room);

/* Fills the columns of one word of the states, unless that has been done. */
void bench_load(Bench *bench, size_t word);

#endif
