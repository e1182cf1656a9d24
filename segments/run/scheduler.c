/* The native scheduler. Tasks take one step each in turn, which is weakly fair. A step that blocks has changed nothing,
 * so it is abandoned with longjmp and started afresh at the task's next turn.
 *
 * A task that is alone need not come back after each step: its gotos call the next body until the stack reaches
 * cbc__floor. Anything that makes the end of the step matter, such as a spawn or a choice, raises the floor.
 *
 * A goto in an ordinary function that a step has called starts another scheduler, inside that step. */
#include "run/scheduler.h"

#include <setjmp.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "cbc.h"
#include "run/choice.h"
#include "run/locks.h"

enum { DIRECT_STACK_BYTES = 4096 };

typedef struct Scheduler {
    struct Scheduler *outer, *inner;
    int depth;
    Task *task;      /* whose step is running */
    int turn;        /* the id to try next */
    int blocked;     /* how many ids in a row had no step to take */
    bool continuing; /* the last goto did not end the step */
    Choices choices;
    jmp_buf abandon;
} Scheduler;

/* How the struct behind _CbC_environment begins. */
typedef struct {
    jmp_buf resume;
    Scheduler *scheduler;
} Environment;

uintptr_t cbc__floor = UINTPTR_MAX;
cbc__segment *cbc__reached;

static Scheduler outside; /* stands for main, and runs nothing */
static Scheduler *current = &outside;

static void raise_floor(void) { cbc__floor = UINTPTR_MAX; }

Task *cbc__scheduler_claim_step(void) {
    raise_floor();
    return current->task;
}

/* Brings the running task up to date with the steps that it took by direct calls. */
static void catch_up(void) {
    if (!cbc__reached)
        return;
    const char *staged = cbc__reached->notes;
    cbc__task_move(current->task, cbc__reached, staged ? staged + cbc__reached->size : nullptr);
    cbc__reached = nullptr;
    current->blocked = 0;
}

static void take_step(Scheduler *scheduler, Task *task) {
    scheduler->task = task;
    scheduler->continuing = false;
    task->stepping = true;
    bool alone = cbc__task_count() == 1;
    cbc__floor = alone ? (uintptr_t)__builtin_frame_address(0) - DIRECT_STACK_BYTES : UINTPTR_MAX;
    if (task->locks.wanted)
        cbc__locks_resume(task);
    cbc__segment *next = task->segment->enter(task->arguments).segment;
    while (next && scheduler->continuing) {
        scheduler->continuing = false;
        next = next->enter(next->notes).segment;
    }
    cbc__reached = nullptr;
    task->stepping = false;
    if (task->locks.gained || task->locks.held || task->locks.resumed)
        cbc__locks_end_step(task, next);
    if (next)
        cbc__task_move(task, next, next->notes);
    else
        cbc__task_end(task);
}

/* Goes round until no task can step. */
static void take_turns(Scheduler *scheduler) {
    while (scheduler->blocked < cbc__task_limit()) {
        if (scheduler->turn >= cbc__task_limit())
            scheduler->turn = 0;
        Task *task = cbc__task_find(scheduler->turn);
        if (task && !task->stepping) {
            take_step(scheduler, task);
            cbc__choice_forget(&scheduler->choices);
            scheduler->blocked = 0;
        } else {
            scheduler->blocked++;
        }
        scheduler->turn++;
    }
}

static bool is_stuck(const Task *task) { return task && !task->daemon && !task->stepping; }

static void report_await(const cbc__site *site) {
    if (site->file)
        fprintf(stderr, "awaits %s at %s:%d\n", site->text, site->file, site->line);
    else
        fprintf(stderr, "awaits %s\n", site->text);
}

static void report_deadlock(void) {
    fflush(stdout);
    fputs("cbc: deadlock: no task can take a step\n", stderr);
    for (int id = 0; id < cbc__task_limit(); id++) {
        const Task *task = cbc__task_find(id);
        if (!task || task->stepping)
            continue;
        fprintf(stderr, "  %s %d in %s ", task->daemon ? "daemon" : "task", id, task->segment->name);
        if (task->waited)
            report_await(task->waited);
        else
            fprintf(stderr, "has nothing to choose from, at %s:%d\n", task->segment->file, task->segment->line);
    }
    exit(1);
}

/* Schedulers are kept for reuse, so that leaving one by longjmp has nothing to free. */
static void push_scheduler(int first_turn) {
    catch_up();
    if (!current->inner) {
        current->inner = cbc__allocated(calloc(1, sizeof(Scheduler)));
        current->inner->outer = current;
        current->inner->depth = current->depth + 1;
    }
    current->continuing = false;
    current = current->inner;
    current->turn = first_turn;
    current->blocked = 0;
    cbc__choice_forget(&current->choices);
}

static void pop_scheduler(void) {
    current = current->outer;
    cbc__reached = nullptr;
    raise_floor();
}

static void run_tasks(int first_turn) {
    push_scheduler(first_turn);
    _setjmp(current->abandon);
    take_turns(current);
    for (int id = 0; id < cbc__task_limit(); id++)
        if (is_stuck(cbc__task_find(id)))
            report_deadlock();
    pop_scheduler();
}

int cbc_run(void) {
    run_tasks(0);
    return 0;
}

int cbc__spawn(cbc__jump first, int daemon) {
    Task *task = cbc__task_new();
    cbc__task_move(task, first.segment, first.segment->notes);
    task->daemon = daemon;
    task->depth = current->task ? current->task->depth : current->depth + 1;
    raise_floor();
    return task->id;
}

void cbc__start(cbc__jump first) {
    int id = cbc__spawn(first, false);
    cbc__task_find(id)->depth = current->depth + 1;
    run_tasks(id);
    exit(0);
}

cbc__jump cbc__continue(cbc__jump next) {
    current->continuing = true;
    return next;
}

void cbc__block(cbc__site *site) {
    if (current == &outside) {
        fflush(stdout);
        fputs("cbc: deadlock: main ", stderr);
        if (site)
            report_await(site);
        else
            fputs("has nothing to choose from\n", stderr);
        exit(1);
    }
    catch_up();
    cbc__locks_abandon_step(current->task);
    current->task->waited = site;
    current->task->stepping = false;
    if (!cbc__choice_retry(&current->choices)) {
        current->blocked++;
        current->turn++;
    }
    _longjmp(current->abandon, 1);
}

int cbc_choose(int n) {
    if (n <= 0)
        cbc__block(nullptr);
    if (current == &outside)
        return cbc__choice_draw(n);
    raise_floor();
    return cbc__choice_make(&current->choices, n);
}

void cbc__anchor(void *environment) { ((Environment *)environment)->scheduler = current; }

void cbc__unwind(void *environment) {
    static cbc__site later = {"cbc.h", "the return of a function that was called later", 1, CBC__AWAIT, 0};
    Environment *target = environment;
    /* The frames in between are another task's, which must return first. */
    if (current->outer != target->scheduler && current->task->depth < current->depth)
        cbc__block(&later);
    while (current != target->scheduler) {
        cbc__task_end(current->task);
        pop_scheduler();
    }
    _longjmp(target->resume, 1);
}

int cbc_self(void) { return current->task ? current->task->id : -1; }

int cbc__at(int id, void (*stub)(void)) {
    catch_up();
    const Task *task = cbc__task_find(id);
    return task && task->segment->stub == stub;
}

void cbc__cover(cbc__site *, int) {}

/* Drawing at random is fair. */
int cbc_choose_fair(int n) { return cbc_choose(n); }

/* A native run checks no property. */
void cbc__watch(cbc__jump) {}

void cbc_accept(void) {}
