/* running.h: the step that is under way, as the machine's own files see it. */
#ifndef MACHINE_RUNNING_H
#define MACHINE_RUNNING_H

#include <signal.h>

#include "machine/cells.h"
#include "machine/context.h"

enum { HIDDEN_READS = 1, HIDDEN_WRITES = 2 };

typedef struct {
    uint8_t hidden; /* which accesses may have gone unreported; first, because assembly sets it */
    bool reshaped;  /* it has allocated, freed or changed a pointer into the heap */
    bool skips_reads;
    Actor actor;
    char *suspension;     /* the frame of the operation that it has ended at, or null */
    cbc_mutex *relocked;  /* by the task as it woke */
    uintptr_t stack;      /* that it runs on; 0 between steps */
    uintptr_t depth, top; /* the program's locals have all been between these */
    Context checker;      /* where it returns to */
    const Choices *script;
    ARRAY(cbc__site *) covered; /* these count only if it completes */
    volatile sig_atomic_t ticks, interrupted;
    void *last_freed;   /* by this step */
    uintptr_t returned; /* the outermost frame that has returned in this step, or 0 */
    int patience;       /* how often in a row the thread has been suspended in a wait on plain memory */
    int guesses;        /* how often it has been offered a block that only a local could point to */
} Running;

extern Running running;

static inline bool running_is_task(void) { return running.actor < MAX_TASKS; }
static inline bool running_is_watcher(void) { return actor_is_watcher(running.actor); }

/* For the functions that the program calls on entering and leaving its own. */
#define running_note_depth()                                                                                       \
    (running.depth = (uintptr_t)__builtin_frame_address(0) < running.depth ? (uintptr_t)__builtin_frame_address(0) \
                                                                           : running.depth)

/* Abandons the step's frames and returns to the checker. */
[[noreturn]] void running_stop(StepOutcome outcome);

/* The same, as blocked on a lock or on something else. Either may be null. */
[[noreturn]] void running_block(const void *mutex, const void *cond);

/* What a frame pointer points at. */
typedef struct FrameRecord {
    const struct FrameRecord *caller;
    uintptr_t return_address;
} FrameRecord;

/* The first record on a stack, from this one up, that returns into the program; or null. */
const FrameRecord *running_program_record(const FrameRecord *record, uintptr_t stack);

#define RUNNING_EACH_RECORD(record, first, stack)                                    \
    for (const FrameRecord *record = running_program_record(first, stack); (record); \
         (record) = (record)->caller > (record) ? running_program_record((record)->caller, stack) : nullptr)

/* Lists up to `room` of the program's calls, innermost first, from a frame pointer up. */
void running_calls_above(uintptr_t frame, uintptr_t *calls, size_t room);

/* The address of the program's innermost call, found from a frame pointer; or 0. */
uintptr_t running_code_above(uintptr_t frame);
#define running_code() running_code_above((uintptr_t)__builtin_frame_address(0))

/* Ends the step if it has been interrupted or has run for too long. `code` is where it is, if that is known. */
void running_expire(uintptr_t code);
static inline void running_poll(void) {
    if (running.ticks > 1)
        running_expire(0);
}

/* Records a fault as the step's outcome, without leaving the step. */
[[gnu::format(printf, 3, 4)]] void fault_set(FaultKind kind, Place place, const char *format, ...);

#endif
