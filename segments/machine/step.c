/* step.c: running one step, and judging how it ended. */
#include "machine/access.h"
#include "machine/foreign.h"
#include "machine/heap/allocation.h"
#include "machine/heap/history.h"
#include "machine/heap/pointers.h"
#include "machine/heap/renaming.h"
#include "machine/locks.h"
#include "machine/main_task.h"
#include "machine/memory.h"
#include "machine/races/races.h"
#include "machine/running.h"
#include "machine/sites.h"
#include "machine/stacks/frames.h"
#include "machine/tasks.h"
#include "machine/traps.h"
#include "machine/unseen.h"

static uint8_t always_hidden;

/* How main's set-up ended if it never paused, and what it printed. */
static Step setup;

static void begin(Actor actor, uintptr_t stack, const Choices *choices) {
    step.outcome = STEP_DONE;
    step.reads.count = step.questions.count = step.choices.count = step.changes.count = step.output.count = 0;
    step.segment = step.next = nullptr;
    step.await = nullptr;
    step.mutex = running.relocked = nullptr;
    step.cond = step.operation = running.suspension = nullptr;
    step.joins = -1;
    step.resumed = step.suspended = step.optional = false;
    running.reshaped = false;
    running.last_freed = nullptr;
    running.guesses = running.patience = 0;
    running.returned = 0;
    history_begin_step();
    step.last_code = 0;
    running.hidden = always_hidden;
    running.actor = actor;
    running.script = choices;
    running.ticks = 0;
    running.depth = running.top = stack + CONTEXT_STACK_SIZE;
    running.stack = stack;
    if (frames_in_use)
        frames_begin_step();
}

static Place writer_of(CellId cell) { return types_place(cells.items[cell].writer - 1); }

/* A blocked step leaves no trace under the tableau, but natively its changes would stay. */
static void forbid_changes_before_await(void) {
    locks_undo_resume();
    cells_collect_changes();
    if (!step.changes.count)
        return;
    Place write = writer_of(step.changes.items[0].cell);
    fault_set(FAULT_MISUSE, types_place(step.last_code), "the step blocks after it changed the state at %s:%d",
              write.file ? write.file : "?", write.line);
}

static void forbid_watcher_writes(void) {
    ARRAY_EACH(id, cells_written) {
        if (cells.items[*id].address != (char *)&registers.next[running.actor]) {
            fault_set(FAULT_MISUSE, writer_of(*id), "a property segment writes to the state");
            return;
        }
    }
}

static void finish(void) {
    if (frames_in_use)
        frames_end_step();
    if (races_are_sought && step.outcome != STEP_ABSENT)
        races_end_step();
    if (running.suspension || tasks_running_kind() != TASK_SEGMENTS || running.actor == ACTOR_MAIN)
        running.depth = running.top; /* no pointer to its locals is buried */
    running.stack = 0;
    bool sound = step.outcome != STEP_FAULTED && step.outcome != STEP_INTERRUPTED;
    if (running.hidden & HIDDEN_WRITES && memory_find_writes(step.last_code + 1) && sound)
        fault_set(FAULT_MEMORY, types_place(step.last_code), "the step writes out of the bounds of a variable");
    else if (running_is_watcher() && sound)
        forbid_watcher_writes();
    else if (step.outcome == STEP_BLOCKED && running.actor != ACTOR_MAIN)
        forbid_changes_before_await();
    bool complete = step.outcome == STEP_DONE || step.outcome == STEP_FINISHED;
    if (complete)
        pointers_review_writes();
    if (complete && running.reshaped)
        renaming_apply();
    step.opaque = running.hidden || running.reshaped;
    if (step.outcome == STEP_DONE)
        cells_collect_changes();
    else
        step.changes.count = 0;
    sites_settle_covers();
}

static void step_main(const Choices *choices) {
    begin(ACTOR_MAIN, CONTEXT_MAIN_STACK, choices);
    running.hidden |= HIDDEN_READS; /* it reads its own frames unseen */
    running.reshaped = arenas_in_use;
    if (registers.phase == PHASE_STARTING)
        access_print(setup.output.items, setup.output.count);
    if (setup.outcome == STEP_DONE) {
        allocation_guard_freed(true);
        main_task_resume();
        allocation_guard_freed(false);
        finish();
    } else {
        running.stack = 0;
        step.outcome = setup.outcome;
        step.fault = setup.fault;
        step.await = setup.await;
        step.last_code = setup.last_code;
    }
}

static void step_actor(Actor actor, const Choices *choices, bool shows_frames) {
    begin(actor, CONTEXT_STEP_STACK, choices);
    if (shows_frames)
        machine_show_frames();
    if (tasks_prepare_step()) {
        if (races_are_sought)
            races_begin_step();
        context_call(&running.checker, CONTEXT_STEP_STACK, tasks_run_step);
    } else {
        step.outcome = STEP_ABSENT;
        running.hidden = 0;
    }
}

/* An opaque step may have used a freed block unseen, or a suspended task's stack that was not in memory. */
static bool must_run_again(void) {
    if (step.outcome == STEP_FAULTED)
        return frames_in_use && step.fault.kind != FAULT_DIVERGES;
    return step.outcome != STEP_INTERRUPTED && (frames_in_use || allocation_has_freed());
}

const Step *machine_step(Actor actor, const Choices *choices) {
    if (actor == ACTOR_MAIN) {
        step_main(choices);
        return &step;
    }
    step_actor(actor, choices, false);
    if (running.hidden && must_run_again()) {
        frames_end_step();
        running.stack = 0;
        running.covered.count = 0;
        memory_find_writes(1);
        machine_retract();
        allocation_guard_freed(true);
        step_actor(actor, choices, true);
        allocation_guard_freed(false);
    }
    finish();
    return &step;
}

void machine_skip_reads(bool skip) { running.skips_reads = skip; }

void machine_distrust_footprints(void) { always_hidden = HIDDEN_READS | HIDDEN_WRITES; }

/* The linker brings this in only for a program that creates threads. */
[[gnu::weak]] void libc_pthread_create(void);

static const char *open_races(void) {
    races_are_sought |= libc_pthread_create != nullptr;
    races_open();
    if (!races_are_sought || !types_hide_accesses())
        return nullptr;
    return "races cannot be found in a type whose accesses the compiler does not report: a _BitInt of more than 128 "
           "bits; or under Clang long double, any _BitInt, and some bit-fields and vectors, for which you can use GCC";
}

void machine_start(int argc, char **argv) {
    const char *problem = types_load();
    if (problem || (problem = open_races()) || (problem = memory_open()) || (problem = foreign_check_imports()) ||
        (problem = unseen_check_atomics())) {
        fault_set(FAULT_REFUSED, (Place){}, "%s", problem);
        setup = step;
        return;
    }
    if (types_hide_accesses())
        machine_distrust_footprints();
    tasks_open();
    traps_open();

    begin(ACTOR_MAIN, CONTEXT_MAIN_STACK, nullptr);
    main_task_set_up(argc, argv);
    running.stack = 0;
    sites_settle_covers();
    setup = step;
    step.output = (typeof(step.output)){}; /* setup has it now */
    if (setup.outcome == STEP_DONE)
        memory_snapshot();
}
