/* instruction.h: as much of an x86-64 instruction as it takes to follow a function's use of its frame. */
#ifndef MACHINE_STACKS_INSTRUCTION_H
#define MACHINE_STACKS_INSTRUCTION_H

#include "machine/encoding.h"

typedef enum {
    USE_NONE,
    USE_READ,    /* of at most `width` bytes, which it may write too */
    USE_STORE,   /* of just so many */
    USE_ADDRESS, /* it takes the address, or adds an index to it */
} FrameUse;

typedef struct {
    uintptr_t address, target; /* the second of a direct call, branch or jump */
    size_t size;
    Flow flow;
    FrameUse use;
    ptrdiff_t offset; /* from the frame pointer */
    size_t width;
} Instruction;

/* False if the instruction is not known, jumps by a register, or may use the frame in some other way. */
bool instruction_decode(uintptr_t address, Instruction *instruction);

#endif
