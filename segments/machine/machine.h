/* machine.h: one step of the program, on its real memory. The memo, replay and the reference search all rest on this.
 *
 * The state is a set of cells, each a value of up to 64 bits. A cell gets its number when a step first touches it, and
 * until then has the value that it had when main finished setting up. The machine is always in one state, the source.
 * machine_step runs from there and leaves memory as the step left it, until machine_commit or machine_retract. */
#ifndef MACHINE_MACHINE_H
#define MACHINE_MACHINE_H

#include <stdint.h>

#include "base/alloc.h"
#include "machine/abi.h"
#include "machine/fault.h"

typedef uint32_t CellId; /* from 1 */

/* Who takes a step: a task by its id, a property segment, or main. */
enum { MAX_TASKS = 1024, MAX_WATCHERS = 1024 };
enum { ACTOR_WATCHER = MAX_TASKS, ACTOR_MAIN = ACTOR_WATCHER + MAX_WATCHERS, ACTOR_COUNT };
typedef int Actor;

static inline bool actor_is_watcher(Actor actor) { return actor >= ACTOR_WATCHER && actor < ACTOR_MAIN; }

/* The watcher that an actor is, or -1. */
static inline int actor_watcher(Actor actor) { return actor_is_watcher(actor) ? actor - ACTOR_WATCHER : -1; }

typedef enum {
    STEP_DONE,
    STEP_BLOCKED,
    STEP_ABSENT,   /* the actor is not alive, or is a property segment that ends */
    STEP_FINISHED, /* main ended the program with status 0 */
    STEP_FAULTED,
    STEP_INTERRUPTED,
} StepOutcome;

typedef struct {
    int value, count;
    size_t reads_before; /* how much of the footprint came before it */
    uintptr_t fair_site; /* the call of cbc_choose_fair, or one of the marks below, or 0 */
    bool is_reuse;       /* an allocation made it: 0 takes a fresh block, and the others a freed one */
    bool is_weak;        /* a weak compare-exchange made it: 1 fails it */
} Choice;

/* These are recorded as choices of one. An optional step, such as a spurious wakeup, may be taken; but deadlocks and
 * fairness count its task as blocked. */
enum { CHOICE_ACCEPT = 1, CHOICE_OPTIONAL, CHOICE_LAST_MARK = CHOICE_OPTIONAL };

typedef struct {
    CellId cell;
    uint64_t value;
} Change;

/* A cell of which only one fact matters to a step, such as whether a task is at some segment. It is not among the
 * step's reads. Only property segments and the search for races ask. */
typedef bool Answer(uint64_t value, uintptr_t about);

typedef struct {
    CellId cell;
    Answer *answer;
    uintptr_t about;
    size_t choices_before;
} Question;

typedef struct {
    Actor task;
    uintptr_t code;
    bool writes;
} RacingAccess;

typedef struct {
    const void *address;
    size_t size;
    RacingAccess earlier, later;
} Race;

typedef ARRAY(CellId) CellList;
typedef ARRAY(int) Choices;
typedef ARRAY(Change) Changes;

typedef struct {
    StepOutcome outcome;
    const cbc__segment *segment, *next; /* that it started at, and that it went to if it is done and goes on */
    CellList reads;                     /* the footprint in order of first use; a cell that is written counts as read */
    bool opaque;                        /* it may depend on more than its footprint */
    bool resumed, suspended;            /* it starts, or ends, inside a function */
    bool optional;
    const char *operation; /* its atomic, volatile or pthread operation, or null */
    uintptr_t operation_code;
    ARRAY(Question) questions;
    ARRAY(Choice) choices;
    Changes changes; /* only if the step is done */
    ARRAY(char) output;
    uintptr_t last_code;    /* where it left its segment, or blocked */
    const cbc__site *await; /* that blocked it, unless a choice did */
    const void *mutex;      /* or the lock, which starts with a cbc_mutex, */
    const void *cond;       /* or what it waits on */
    Actor joins;            /* or the thread that it waits for; else -1 */
    Fault fault;
    Race race; /* if that is the fault */
} Step;

/* Has races sought among segments too. It must come before machine_start. */
void machine_seek_races(void);
bool machine_seeks_races(void);

/* Where races are sought: the first thing so far that sequential consistency does not cover, or null. */
const Fault *machine_weakness(void);

/* Runs main until its first choice or its first task. From there, the steps of ACTOR_MAIN lead to the first states. */
void machine_start(int argc, char **argv);

/* Runs an actor's step with the given first choices, and 0 for any later one. The result lasts until the next step. */
const Step *machine_step(Actor actor, const Choices *choices);
void machine_commit(void); /* only after a step that is done */
void machine_retract(void);

/* Commits the last step if it is done, and otherwise retracts it. Returns whether it was done. */
static inline bool machine_conclude(const Step *last) {
    if (last->outcome == STEP_DONE)
        machine_commit();
    else
        machine_retract();
    return last->outcome == STEP_DONE;
}

/* While this is set, it makes the choices that are not given. It returns one of 0..count-1. */
void machine_draw_choices(int (*draw)(int count));

/* Turns `choices` into those that follow the step's, leaving the first `fixed` alone. False if there are none. */
bool machine_next_choices(const Step *step, size_t fixed, Choices *choices);

uint64_t machine_get(CellId cell);
void machine_set(CellId cell, uint64_t value);
const void *machine_address(CellId cell);
Actor machine_cell_actor(CellId cell); /* whose continuation it is, or -1 */
CellId machine_cell_count(void);       /* the highest number so far */
void machine_rewind(void);             /* to the state that machine_start left */

/* While this is set, steps are quicker, and their footprints may lack cells that they only read. */
void machine_skip_reads(bool skip);

/* Makes every step find its changes by comparing all of memory, so that they do not depend on the footprint. */
void machine_distrust_footprints(void);

/* While this is set, a step that goes on for long ends as STEP_INTERRUPTED. A signal handler may set it. */
void machine_interrupt(bool set);

/* A forked process calls this, as it does not inherit the clock that ends endless steps. */
void machine_start_clock(void);

/* No task in any state so far has an id of this or more. Where races are sought, a step also depends on the tasks from
 * there on, which its footprint leaves out: so footprints are outdated when this grows. */
int machine_task_count(void);

/* Calls `visit` on the variables in the frames of main and of suspended tasks, in the source state. They stay at their
 * addresses until the next step. */
void machine_locals(LocalVisitor *visit, void *context);

/* Before a step is retracted, puts the frames of the other suspended tasks at their addresses too. */
void machine_show_frames(void);

/* What a lock's `holder` is for a task; and the actor that one stands for, or -1. */
static inline int machine_as_holder(Actor task) { return task + 1; }
Actor machine_holder(int holder);

/* What it means that no task can step in the source state. */
typedef enum { HALT_DEADLOCK, HALT_MAIN_RESUMES, HALT_EXITED } Halt;
Halt machine_halt(void);

/* A thread's segment stands for its function. Main becomes the task MAIN_THREAD when it first creates one. */
typedef enum : uint8_t { TASK_SEGMENTS, TASK_THREAD, TASK_MAIN_THREAD } TaskKind;
enum { MAIN_THREAD };

/* What an actor will do next. It is valid until the next step. It has no padding, as it is interned. */
typedef struct {
    cbc__segment *segment;
    uint32_t size;  /* of the arguments */
    uint16_t locks; /* that it holds */
    TaskKind kind;
    bool daemon : 1;
    bool has_pointers : 1; /* into the heap */
    bool waiting : 1;      /* it must be signalled, and take a mutex, before the segment starts */
    bool suspended : 1;    /* the segment has started, and the arguments are its stack */
    bool opaque : 1;       /* a function on that stack may access memory unseen */
    bool ended : 1;        /* it is a thread that has yet to be joined, and the argument is its result */
    uint8_t spare : 2;
    alignas(8) char arguments[];
} Continuation;

/* What cbc_at says of a task with this continuation, which may be null. */
static inline bool machine_is_at(const Continuation *next, uintptr_t stub) {
    return next && !next->ended && (uintptr_t)next->segment->stub == stub;
}

const Continuation *machine_continuation(Actor actor);          /* null if the actor is not alive */
const Type *machine_argument_type(const cbc__segment *segment); /* a struct, or null if there are no arguments */
bool machine_completed(const cbc__segment *segment);            /* whether any step so far has run it to its end */

/* Whether cbc_at has been asked about a segment so far, for any task; and about how many it has. */
bool machine_asked_about(const cbc__segment *segment);
size_t machine_asked_about_count(void);

/* Watcher w is the actor ACTOR_WATCHER + w. All are known once the first states are. */
typedef struct {
    const char *name;
    const cbc__property *property; /* null if it was written by hand */
    int index;                     /* of a forall, or among those written by hand */
    bool is_invariant;             /* it has no memory: its step fails, or changes nothing */
    bool is_quiet;                 /* it has no verdict, and its faults do not count */
} Watcher;

int machine_watcher_count(void);
const Watcher *machine_watcher(int watcher);

/* As reports name it: an instance of a forall has its index. */
static inline const char *machine_watcher_name(int watcher) {
    const Watcher *w = machine_watcher(watcher);
    return w->property && w->property->count ? alloc_printf("%s[%d]", w->name, w->index) : w->name;
}

#endif
