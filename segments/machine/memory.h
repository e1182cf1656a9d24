/* memory.h: which addresses the program may touch, and in which region of the state each lies. */
#ifndef MACHINE_MEMORY_H
#define MACHINE_MEMORY_H

#include <string.h>

#include "machine/cells.h"
#include "machine/context.h"

typedef enum { PHASE_STARTING, PHASE_RUNNING, PHASE_UNWINDING, PHASE_EXITED } Phase;

/* The part of the state that is not in the program's own memory. Use it through MEMORY_GET and MEMORY_SET. */
typedef struct {
    uint64_t margin;   /* for scans that look on both sides of a cell */
    Context main;      /* where main is suspended; null once it is a thread */
    void *environment; /* that _CbC_return unwinds to */
    uint32_t phase;    /* tasks step only while this is PHASE_RUNNING */
    struct {
        cbc_cond *cond; /* until it is signalled */
        cbc_mutex *mutex;
    } waits[MAX_TASKS];
    uint32_t open[MAX_TASKS];    /* each task's open accesses */
    uint32_t threads[MAX_TASKS]; /* whether each is joinable, detached or ended */
    uint32_t next[ACTOR_MAIN];   /* each actor's continuation, or 0 */
} Registers;

extern Registers registers;
extern Region memory_registers, memory_data, memory_bss, memory_main_stack;

/* The static variables again, for the hooks' shortcuts; or nothing, where every access must be checked for races. */
extern Region memory_quick_data, memory_quick_bss;

#define MEMORY_GET(field) (memory_note(&memory_registers, &registers.field, sizeof registers.field, 0), registers.field)
#define MEMORY_SET(field, value)                                                                                       \
    (memory_note(&memory_registers, &registers.field, sizeof registers.field, (uintptr_t)__builtin_return_address(0)), \
     registers.field = (value))

/* Set until main's first choice or task. There are no cells yet, and main may do as it likes. */
extern bool memory_is_free;

/* Returns null, or why the program's memory cannot be checked. */
const char *memory_open(void);

/* Takes memory as it is for the first source state, and ends main's freedom. */
void memory_snapshot(void);

/* Touches the cell that holds all of these bytes, if one has been made. */
static inline bool memory_note_cell(const Region *region, const void *address, size_t size, uintptr_t writer) {
    CellId id = region->cell_at[(const char *)address - region->start];
    const Cell *cell = &cells.items[id];
    if ((uintptr_t)address + size > (uintptr_t)cell->address + cell->size)
        return false;
    cells_touch(id, writer);
    return true;
}

/* Adds bytes that are known to be state to the footprint. */
static inline void memory_note(const Region *region, const void *address, size_t size, uintptr_t writer) {
    if (!memory_note_cell(region, address, size, writer) && !memory_is_free)
        cells_touch_range(region, address, size, writer);
}

static inline uint64_t memory_word(const char *address) {
    uint64_t word;
    memcpy(&word, address, sizeof word);
    return word;
}

/* The machine's own write of eight bytes of state, which counts as one only if it changes them. */
static inline void memory_put(const Region *region, char *address, uint64_t word) {
    if (memory_word(address) == word)
        return;
    memory_note(region, address, sizeof word, (uintptr_t)__builtin_return_address(0));
    memcpy(address, &word, sizeof word);
}

/* Has the step depend on a register only by the answer to a question. */
static inline void memory_ask(const uint32_t *field, Answer *answer, uintptr_t about) {
    ARRAY_PUSH(step.questions,
               (Question){cells_at(&memory_registers, (const char *)field), answer, about, step.choices.count});
}

/* The region of a byte of state. */
const Region *memory_region_at(const void *address);

/* Whether an address is among the program's const variables, or in the gaps between them. */
bool memory_is_constant(uintptr_t at);

/* Whether an address is in the state, on the running stack, or in a constant of the program's. */
bool memory_is_owned(const void *address);

/* Adds any access to the footprint, or raises its fault. `writer` is the program's code for a write, 0 for a read. */
void memory_access(const void *address, size_t size, uintptr_t writer);

/* Raises the fault of an access that is not within the live part of a stack, from `lowest` up. */
void memory_check_frames(const char *address, size_t size, uintptr_t writer, const char *lowest, uintptr_t stack);

/* Adds the writes that nobody reported to the footprint. Returns null, or an address that was written out of bounds. */
const char *memory_find_writes(uintptr_t writer);

/* Whether this is an address in the code that cbc compiled. */
bool memory_is_program(uintptr_t code);

#endif
