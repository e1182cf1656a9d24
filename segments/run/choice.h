/* choice.h: the choices of one step. The first attempt draws each at random. If it blocks, later attempts go through
 * all the other outcomes, so a task counts as blocked only if every choice is.
 * The generator starts from the number in CBC_SEED, or else from the clock. */
#ifndef RUN_CHOICE_H
#define RUN_CHOICE_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    int range, drawn, tried;
} Choice;

/* Empty when zeroed. The owner frees made. */
typedef struct {
    Choice *made;
    size_t count, capacity;
    size_t next; /* how many the current attempt has asked for */
} Choices;

/* The generator's next output. */
uint64_t cbc__choice_bits(void);

/* One of 0..range-1, where range is positive. */
int cbc__choice_draw(int range);
int cbc__choice_make(Choices *choices, int range);

/* After an attempt that blocked: prepares another, unless none is left. */
bool cbc__choice_retry(Choices *choices);

static inline void cbc__choice_forget(Choices *choices) { choices->count = choices->next = 0; }

#endif
