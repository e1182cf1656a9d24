/* flags.h: the conditions of x86-64, worked out from the instruction that last set the flags. */
#ifndef TABLEAU_LIFTING_FLAGS_H
#define TABLEAU_LIFTING_FLAGS_H

#include "tableau/lifting/strand.h"

/* By the low four bits of an opcode. It is unknown where that instruction leaves the flag undefined. */
Term flags_condition(const Flags *flags, unsigned code);

#endif
