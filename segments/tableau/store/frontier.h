/* frontier.h: the keys of states in the order of their discovery, as a queue that gives memory back as it is consumed.
 *
 * It keeps no parents. It notes which batch or round each stretch of the queue came from, so a state's parent is found
 * by expanding that again. This needs the consumed keys, which go to a temporary file. Past 64 MiB of them, or if the
 * file cannot be written, the frontier forgets them all, unless it was opened to remember. */
#ifndef TABLEAU_STORE_FRONTIER_H
#define TABLEAU_STORE_FRONTIER_H

#include <stdio.h>
#include <sys/types.h>

#include "base/alloc.h"
#include "tableau/store/bits.h"

typedef struct {
    size_t first, count; /* positions in the queue */
} Stretch;

typedef struct {
    size_t parents, children; /* where a batch starts, and where what it found starts */
} Mark;

enum { FRONTIER_BLOCK = 1 << 14 };

/* That many keys, each in as few bytes as the largest needs. */
typedef struct {
    char *bytes; /* null once it is consumed */
    size_t key_size;
    off_t offset; /* in the temporary file */
} KeyBlock;

typedef struct {
    size_t head, tail;
    ARRAY(KeyBlock) blocks;
    size_t dropped;     /* blocks */
    ARRAY(Word) newest; /* the keys after the last block */
    ARRAY(Mark) marks;
    FILE *spill;
    bool must_remember, forgot;
} Frontier;

void frontier_open(Frontier *frontier, bool must_remember);
void frontier_close(Frontier *frontier); /* a zeroed one may be closed too */

/* Gives up the memory of consumed keys, which may stop the attempt. Whatever adds keys does this too. */
void frontier_drop_consumed(Frontier *frontier);

/* Room for more keys at the tail, and a spare. The caller advances `tail` past those that it writes. */
Word *frontier_reserve(Frontier *frontier, size_t more);

void frontier_append(Frontier *frontier, const Word *keys, size_t count);

/* Of at least a block of keys, appends as many as end a block, and returns that number. Whole blocks are packed from
 * where they lie, so threads that take turns at this write to few of the same cache lines. */
size_t frontier_append_blocks(Frontier *frontier, const Word *keys, size_t count);

/* Consumes a batch of keys. What is added next counts as its children. */
Stretch frontier_take(Frontier *frontier, size_t count);

static inline bool frontier_remembers(const Frontier *frontier) { return !frontier->forgot; }

/* The stretch that found the key at a position: its earliest state with an edge to that key is the parent. It is
 * empty for a first state. The frontier must remember. */
Stretch frontier_parents(const Frontier *frontier, size_t position);

/* Copies a stretch's keys. If they have been dropped, the frontier must remember. If not, several threads may read. */
void frontier_read(const Frontier *frontier, Stretch stretch, Word *keys);

#endif
