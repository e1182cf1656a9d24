#include "machine/tasks.h"

#include <string.h>

#include "base/pages.h"
#include "machine/access.h"
#include "machine/continuations.h"
#include "machine/errors.h"
#include "machine/heap/pointers.h"
#include "machine/heap/renaming.h"
#include "machine/locks.h"
#include "machine/memory.h"
#include "machine/races/races.h"
#include "machine/running.h"
#include "machine/stacks/frames.h"
#include "machine/stacks/suspension.h"

static int task_count;

/* A stub fills `staged`. A goto swaps it with `current`, which the segments of a step are entered from. */
static Continuation *staged, *current;
static uintptr_t staged_by;
static bool continuing, waiting, has_left;

/* A continuation whose arguments are aligned for any type. */
static Continuation *new_buffer(size_t size) {
    enum { ALIGNMENT = 64 };
    return (Continuation *)((char *)pages_reserve(ALIGNMENT + size) + ALIGNMENT - sizeof(Continuation));
}

void tasks_open(void) {
    size_t largest = continuations_open();
    staged = new_buffer(largest);
    current = new_buffer(largest);
    frames_open(largest);
}

TaskKind tasks_running_kind(void) { return running_is_task() ? current->kind : TASK_SEGMENTS; }

void tasks_forbid_stray_call(void) {
    if (!staged->segment)
        return;
    fault_set(FAULT_REFUSED, types_place(staged_by - 1), "the code segment '%s' is called without goto",
              staged->segment->name);
    staged->segment = nullptr;
    running_stop(STEP_FAULTED);
}

cbc__jump cbc__stage(cbc__segment *segment, const void *arguments) {
    tasks_forbid_stray_call();
    const uintptr_t *stub_frame = *(const uintptr_t **)__builtin_frame_address(0);
    staged_by = stub_frame[1];
    staged->segment = segment;
    staged->size = (uint32_t)segment->size;
    if (segment->size)
        memcpy(staged->arguments, arguments, segment->size);
    return (cbc__jump){segment};
}

static void expect_staged(cbc__jump jump) {
    if (!jump.segment || jump.segment != staged->segment)
        fault_raise(FAULT_REFUSED, "goto through a pointer to an ordinary function, not to a code segment");
}

uint32_t tasks_take_call(cbc__jump jump, bool daemon) {
    expect_staged(jump);
    *staged = (Continuation){staged->segment, staged->size, .daemon = daemon};
    uint32_t id = continuations_of_call(staged);
    staged->segment = nullptr;
    return id;
}

cbc__jump cbc__leave(cbc__jump next) {
    expect_staged(next);
    Continuation *left = current;
    current = staged;
    *current = (Continuation){current->segment, current->size, left->locks, .daemon = left->daemon, .waiting = waiting};
    has_left = true;
    staged = left;
    staged->segment = nullptr;
    step.last_code = (uintptr_t)__builtin_return_address(0) - 1;
    return next;
}

cbc__jump cbc__end(void) {
    running_note_depth();
    tasks_forbid_stray_call();
    step.last_code = (uintptr_t)__builtin_return_address(0) - 1;
    return (cbc__jump){nullptr};
}

cbc__jump cbc__continue(cbc__jump next) {
    continuing = true;
    return next;
}

void tasks_count_lock(int change) {
    if (running_is_task() && current->kind != TASK_MAIN_THREAD)
        current->locks += (uint16_t)change;
}

void tasks_wait_after_goto(void) { waiting = true; }

bool tasks_prepare_step(void) {
    if (running_is_task() && MEMORY_GET(phase) != PHASE_RUNNING)
        return false;
    uint32_t id = MEMORY_GET(next[running.actor]);
    if (!id)
        return false;
    const Continuation *next = continuations_get(id);
    memcpy(current, next, sizeof *next + (next->suspended ? 0 : next->size));
    staged->segment = nullptr;
    if (frames_in_use && running_is_task()) {
        running.stack = frames_stack(running.actor, next);
        running.depth = running.top = running.stack + CONTEXT_STACK_SIZE;
    }
    return !next->ended;
}

void tasks_enter_opaque_code(void) {
    if (races_are_sought && running_is_task())
        fault_raise(FAULT_REFUSED,
                    "races cannot be found in a function with inline assembly or a builtin that accesses memory");
    access_everything();
}

void tasks_forbid_suspension(void) {
    if (has_left || staged->segment)
        fault_raise(FAULT_REFUSED,
                    "an atomic, volatile or pthread operation cannot be checked once a goto has taken its arguments");
}

/* Runs the step's segments, unless one is suspended. False if the last of them ends the task. */
static bool run_segments(void) {
    for (;;) {
        const cbc__segment *segment = current->segment;
        continuing = waiting = has_left = false;
        cbc__jump next = running.stack == CONTEXT_STEP_STACK ? segment->enter(current->arguments) : frames_run(current);
        if (running.suspension)
            return true;
        continuations_note_completed(segment);
        if (!continuing || waiting)
            return next.segment;
        running_poll();
        pointers_review_arguments(current->arguments, current->segment->size);
        pointers_review_writes();
    }
}

static bool is_unchanged(void) {
    const Continuation *before = machine_continuation(running.actor);
    return memcmp(current, before, sizeof *current) == 0;
}

static void end_task(uint32_t remains) {
    if (current->locks)
        fault_set(FAULT_MISUSE, types_place(step.last_code), "the task ends while it holds a mutex");
    else
        MEMORY_SET(next[running.actor], remains);
}

void tasks_run_step(void) {
    errors_begin_step();
    step.segment = current->segment;
    if (current->waiting)
        locks_resume_waiter();
    if (current->opaque)
        tasks_enter_opaque_code();
    step.resumed = current->suspended;
    bool goes_on = run_segments();
    errors_end_step();
    if (goes_on) {
        step.next = current->segment;
        if ((step.suspended = running.suspension))
            MEMORY_SET(next[running.actor], suspension_capture(current, running.suspension));
        else if (current->size || !is_unchanged())
            MEMORY_SET(next[running.actor], continuations_of_call(current));
    } else if (running_is_watcher()) {
        step.outcome = STEP_ABSENT;
    } else {
        end_task(0);
    }
}

Actor tasks_start_thread(cbc__segment *segment, void *argument) {
    return tasks_start(continuations_with(&(Continuation){segment, .kind = TASK_THREAD}, &argument, sizeof argument),
                       MAIN_THREAD + 1);
}

void tasks_end_thread(void *const *result) {
    Continuation remains = {current->segment, .kind = current->kind, .daemon = true, .ended = true};
    step.last_code = running_code();
    end_task(result ? continuations_with(&remains, result, sizeof *result) : 0);
    running_stop(step.outcome);
}

static bool is_alive(uint64_t number, uintptr_t) { return number; }

static bool is_taken(Actor task) {
    if (!races_are_sought || running.actor == ACTOR_MAIN)
        return MEMORY_GET(next[task]);
    memory_ask(&registers.next[task], is_alive, 0);
    return registers.next[task];
}

Actor tasks_start(uint32_t continuation, Actor first) {
    Actor id = first;
    while (id < MAX_TASKS && is_taken(id))
        id++;
    if (id == MAX_TASKS)
        fault_raise(FAULT_REFUSED, "more than %d tasks are alive at once", MAX_TASKS);
    MEMORY_SET(next[id], continuation);
    if (id >= task_count)
        task_count = id + 1;
    races_note_spawn(id);
    return id;
}

int cbc__spawn(cbc__jump first, int daemon) {
    if (tasks_running_kind() != TASK_SEGMENTS)
        fault_raise(FAULT_REFUSED, "a thread cannot start a task at a segment, nor can main once it has created one");
    return tasks_start(tasks_take_call(first, daemon), 0);
}

Actor machine_cell_actor(CellId cell) {
    uintptr_t offset = (uintptr_t)cells.items[cell].address - (uintptr_t)registers.next;
    return offset < sizeof registers.next ? (Actor)(offset / sizeof *registers.next) : -1;
}

int machine_task_count(void) { return task_count; }

int cbc_self(void) { return running_is_task() ? running.actor : -1; }

Halt machine_halt(void) {
    if (registers.phase != PHASE_RUNNING)
        return registers.phase == PHASE_EXITED ? HALT_EXITED : HALT_MAIN_RESUMES;
    for (int task = 0; task < task_count; task++)
        if (registers.next[task] && !machine_continuation(task)->daemon)
            return HALT_DEADLOCK;
    return registers.main ? HALT_MAIN_RESUMES : HALT_EXITED;
}

void access_exit(int status) {
    if ((uint8_t)status != 0) /* a process keeps no more of it */
        fault_raise(FAULT_EXIT, "the program exits with status %d", status);
    step.last_code = running_code();
    if (running.actor == ACTOR_MAIN) {
        renaming_spare_main_frames();
        running_stop(STEP_FINISHED);
    }
    continuations_note_completed(current->segment);
    MEMORY_SET(phase, PHASE_EXITED);
    MEMORY_SET(next[running.actor], 0);
    running_stop(STEP_DONE);
}

void cbc__unwind(void *environment) {
    step.last_code = running_code();
    MEMORY_SET(phase, PHASE_UNWINDING);
    MEMORY_SET(environment, environment);
    MEMORY_SET(next[running.actor], 0);
    running_stop(STEP_DONE);
}
