/* calls.h: what the functions outside the program do to a strand. Each does what the machine's own would, where that
 * has no effect but on the state. A strand that calls any other is lost. */
#ifndef TABLEAU_LIFTING_CALLS_H
#define TABLEAU_LIFTING_CALLS_H

#include "tableau/lifting/strand.h"

/* Makes a call from the strand's present instruction, and goes on at `after`. */
void calls_make(Strand *strand, uintptr_t function, uintptr_t after);

#endif
