#include "machine/main_task.h"

#include <setjmp.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "machine/access.h"
#include "machine/errors.h"
#include "machine/heap/pointers.h"
#include "machine/memory.h"
#include "machine/races/races.h"
#include "machine/running.h"
#include "machine/stacks/suspension.h"
#include "machine/stacks/thread_locals.h"
#include "machine/tasks.h"
#include "machine/watchers.h"

#define STACK_TOP ((char *)CONTEXT_MAIN_STACK + CONTEXT_STACK_SIZE)

/* A place in main at which only its named variables are live, and the stack as it first stood there. */
typedef struct {
    Position position;
    Context context;
    char *frames;
} Settled;

static struct {
    int count;
    char **values;
} arguments;

char *main_task_dirt = STACK_TOP;

static Context paused, deepest = STACK_TOP;
static Position settling; /* where main is about to pause, if that is a settled place */
static ARRAY(Settled) settled_places;

static void pause_main(void) {
    tasks_forbid_stray_call();
    errors_end_step();
    context_switch(&paused, running.checker);
    errors_begin_step();
}

static void call_main(void) {
    errors_begin_step();
    int status = cbc__main(arguments.count, arguments.values, environ);
    tasks_forbid_stray_call();
    if ((uint8_t)status != 0)
        fault_raise(FAULT_EXIT, "main returns %d", status);
    if (running.actor != ACTOR_MAIN)
        access_exit(0);
    running_stop(STEP_FINISHED);
}

void main_task_set_up(int argc, char **argv) {
    arguments.count = argc;
    arguments.values = argv;
    memcpy(STACK_TOP - thread_locals_size(), thread_locals_template(), thread_locals_size());
    context_call(&running.checker, CONTEXT_MAIN_STACK - thread_locals_size(), call_main);
    if (step.outcome == STEP_DONE)
        registers.main = deepest = paused;
}

void main_task_end_setup(void) {
    if (!memory_is_free)
        return;
    Position kept = settling;
    pause_main();
    settling = kept;
}

static Position caller_of(const uintptr_t *frame) { return (Position){frame[1] - 1, frame[0]}; }

/* Marks the call that follows as settled, unless this main was called by the program itself. */
void cbc__settled(void) {
    if (running.actor != ACTOR_MAIN)
        return;
    Position in_main = caller_of(__builtin_frame_address(0));
    if (!memory_is_program(caller_of((const uintptr_t *)in_main.frame).code))
        settling = in_main;
}

static void start_tasks(void) {
    if (MEMORY_GET(phase) == PHASE_STARTING)
        watchers_start_formulas();
    MEMORY_SET(phase, PHASE_RUNNING);
    races_close_all();
    step.last_code = running_code();
}

static void forbid_in_step(const char *what) {
    if (running.actor != ACTOR_MAIN)
        fault_raise(FAULT_REFUSED, "%s cannot be checked %s", what,
                    tasks_running_kind() == TASK_SEGMENTS ? "inside a step" : "once main has created a thread");
}

static void resume_unwinding(void) {
    if (MEMORY_GET(phase) != PHASE_UNWINDING)
        return;
    void *environment = MEMORY_GET(environment);
    MEMORY_SET(environment, nullptr);
    if (!cells_within(&memory_main_stack, environment) || environment < __builtin_frame_address(0))
        fault_raise(FAULT_MEMORY, "_CbC_return to a function that has already returned");
    _longjmp(environment, 1);
}

int cbc_run(void) {
    forbid_in_step("cbc_run");
    main_task_end_setup();
    start_tasks();
    pause_main();
    resume_unwinding();
    return 0;
}

void cbc__start(cbc__jump first) {
    forbid_in_step("a goto to a code segment from an ordinary function");
    cbc__spawn(first, false);
    cbc_run();
    access_exit(0);
}

static void keep_local(const Variable *local, void *frames) {
    if (local->address >= paused && local->address + local->size <= STACK_TOP)
        memcpy((char *)frames + (local->address - paused), local->address, local->size);
}

/* Temporaries and saved registers hold leftovers of the way main came, which would split equal states. At a settled
 * place they are all dead, so every arrival takes them from the first, less its pointers into the heap. */
static void forget_dead_slots(void) {
    size_t size = (size_t)(STACK_TOP - paused);
    char *frames = nullptr;
    ARRAY_EACH(place, settled_places)
        if (place->position.code == settling.code && place->context == paused)
            frames = place->frames;
    if (!frames) {
        frames = memcpy(alloc_zeroed(size, 1), paused, size);
        for (size_t offset = 0; (offset = pointers_next(frames, offset, size)) < size;)
            memset(frames + offset, 0, sizeof(void *));
        ARRAY_PUSH(settled_places, (Settled){settling, paused, frames});
    }
    if (types_locals(settling.code, (char *)settling.frame, keep_local, frames))
        memcpy(paused, frames, size);
}

void main_task_become_thread(char *frame) {
    main_task_end_setup();
    for (Actor task = 0; task < machine_task_count(); task++)
        if (MEMORY_GET(next[task]))
            fault_raise(FAULT_REFUSED, "main cannot create a thread while it has tasks that run segments");
    start_tasks();
    errors_end_step();
    Continuation thread = {continuations_segment_for((void (*)(void))cbc__main, nullptr), .kind = TASK_MAIN_THREAD};
    tasks_start(suspension_capture(&thread, frame), MAIN_THREAD);
    paused = nullptr;
    running_stop(STEP_DONE);
}

void main_task_tidy(void) {
    if (!registers.main || main_task_dirt == STACK_TOP)
        return;
    memcpy(deepest, memory_main_stack.mirror + (deepest - memory_main_stack.start), (size_t)(STACK_TOP - deepest));
    main_task_dirt = STACK_TOP;
}

void main_task_resume(void) {
    settling.code = 0;
    paused = registers.main;
    context_switch(&running.checker, paused);
    if (step.outcome == STEP_DONE) {
        if (settling.code)
            forget_dead_slots();
        if (paused && paused < deepest)
            deepest = paused;
        memset(deepest, 0, (size_t)((paused ? paused : STACK_TOP) - deepest));
        MEMORY_SET(main, paused);
    }
    cells_touch_changed(&memory_main_stack, deepest, STACK_TOP, (uintptr_t)__builtin_return_address(0));
}
