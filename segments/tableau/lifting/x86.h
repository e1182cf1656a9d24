/* x86.h: what an instruction does to a strand: those on integers, and the moves of vectors by which compilers copy
 * structs. A strand that meets any other is lost. */
#ifndef TABLEAU_LIFTING_X86_H
#define TABLEAU_LIFTING_X86_H

#include "tableau/lifting/strand.h"

void x86_step(Strand *strand);

#endif
