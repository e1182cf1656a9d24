/* continuations.h: what actors will do next, numbered so that each actor is one cell. The number 0 is none. */
#ifndef MACHINE_CONTINUATIONS_H
#define MACHINE_CONTINUATIONS_H

#include "machine/machine.h"

/* Returns the size of the largest arguments that a segment or a thread starts with. */
size_t continuations_open(void);

uint32_t continuations_count(void); /* the highest number so far */
const Continuation *continuations_get(uint32_t number);
uint32_t continuations_number(const Continuation *continuation);

/* The same for a segment that is yet to start. Its arguments lose their padding, and pointers to dead locals. */
uint32_t continuations_of_call(Continuation *continuation);

/* The same for a head and its arguments, which may be a stack. */
uint32_t continuations_with(const Continuation *head, const void *bytes, size_t size);

/* The segment that stands for a thread's function. `enter` is given the thread's argument. */
cbc__segment *continuations_segment_for(void (*function)(void), cbc__jump (*enter)(const void *argument));

/* The bits of a segment's arguments that are not padding, or null if all count. */
const unsigned char *continuations_argument_mask(const cbc__segment *segment);

void continuations_note_completed(const cbc__segment *segment);

#endif
