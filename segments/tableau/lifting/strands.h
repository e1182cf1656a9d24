/* strands.h: all the strands of the step that is being lifted.
 *
 * A branch splits a strand in two, and strands that meet are merged, so the work grows with the length of a step and
 * not with the number of its paths. The earliest strand always goes next, which makes them meet where the code's
 * branches do. Every state that is not doubted belongs to at most one strand for each sequence of choices. */
#ifndef TABLEAU_LIFTING_STRANDS_H
#define TABLEAU_LIFTING_STRANDS_H

#include "tableau/lifting/strand.h"

/* Forgets all strands and cells, and returns one strand with every state. */
Strand *strands_open(void);

/* The earliest strand, or null. Each strand that has been taken, opened or split off must be given back. One that is
 * lost leaves its states to doubt, and one that is done just ends. */
Strand *strands_take(void);
void strands_give(Strand *strand);

/* Returns whether a condition holds for the strand. If that is open, its states where it fails are split off first,
 * into *rest; otherwise that is null. */
bool strands_decide(Strand *strand, Term condition, Strand **rest);

/* One value of a narrow term. The states with any other are split off, and do the present instruction again. */
Word strands_settle(Strand *strand, Term term);

/* A copy with the same states, for another choice. */
Strand *strands_fork(Strand *strand);

#endif
