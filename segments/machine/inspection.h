/* inspection.h: what it takes to work out a step from the program's code, without running it. Nothing here changes the
 * machine, or makes a cell. */
#ifndef MACHINE_INSPECTION_H
#define MACHINE_INSPECTION_H

#include "machine/hooks.h"
#include "machine/machine.h"

/* Whether a step is just a call of its segment, on x86-64: with no heap, no suspension and no search for races. */
bool inspection_applies(void);

/* These give 0 for a cell that no step has touched yet. */
CellId inspection_static_cell(uintptr_t address); /* that holds a byte of a static variable */
CellId inspection_continuation_cell(Actor actor);
CellId inspection_phase_cell(void);

/* The value of that last cell while tasks may step. */
uint64_t inspection_running_phase(void);

typedef struct {
    uintptr_t address;
    size_t size;
    uint64_t mask, padding; /* its bits that count, and what the others hold */
} CellShape;

CellShape inspection_shape(CellId cell);

/* What a continuation's cell means by a value. Null for none, and for a value that no such cell has had yet. */
const Continuation *inspection_continuation(uint64_t value);

/* The bits of a segment's arguments that are not padding, or null if all count. */
const unsigned char *inspection_argument_mask(const cbc__segment *segment);

/* Whether code is the program's own; and if it is a hook, the access that it reports. */
bool inspection_is_program(uintptr_t code);
HookedAccess inspection_access(uintptr_t function);

/* Whether a step may read these bytes, and they never change. */
bool inspection_is_constant(uintptr_t address, size_t size);

#endif
