#include "run/locks.h"

#include <stdio.h>
#include <stdlib.h>

#include "cbc.h"
#include "run/choice.h"
#include "run/scheduler.h"

[[noreturn]] static void misuse(const Task *task, const char *what) {
    fflush(stdout);
    if (task)
        fprintf(stderr, "cbc: misuse: task %d %s\n", task->id, what);
    else
        fprintf(stderr, "cbc: misuse: main %s\n", what);
    exit(1);
}

static int holder_for(const Task *task) { return task ? task->id + 1 : -1; }

void cbc_lock(cbc_mutex *mutex) {
    static cbc__site site = {.text = "a mutex", .kind = CBC__AWAIT};
    if (mutex->holder)
        cbc__block(&site);
    Task *task = cbc__scheduler_claim_step();
    mutex->holder = holder_for(task);
    if (task)
        task->locks.gained++;
}

void cbc_unlock(cbc_mutex *mutex) {
    Task *task = cbc__scheduler_claim_step();
    if (mutex->holder != holder_for(task))
        misuse(task, mutex->holder ? "unlocks a mutex that another task holds" : "unlocks a mutex that is free");
    mutex->holder = 0;
    if (task)
        task->locks.gained--;
}

cbc__jump cbc__wait(cbc_cond *cond, cbc_mutex *mutex, cbc__jump next) {
    Task *task = cbc__scheduler_claim_step();
    if (!task)
        misuse(task, "waits on a condition, which only a task can do");
    cbc_unlock(mutex);
    cond->waiters++;
    task->locks.cond = cond;
    task->locks.wanted = mutex;
    return next;
}

/* Wakes the waiter that has `skipped` others before it. */
static void wake(cbc_cond *cond, int skipped) {
    for (int id = 0; id < cbc__task_limit(); id++) {
        Task *task = cbc__task_find(id);
        if (!task || task->locks.cond != cond || skipped--)
            continue;
        task->locks.cond = nullptr;
        cond->waiters--;
        return;
    }
    misuse(cbc__scheduler_claim_step(), "signals a condition variable that has been copied or overwritten");
}

void cbc_signal(cbc_cond *cond) {
    if (cond->waiters)
        wake(cond, cbc__choice_draw(cond->waiters));
}

void cbc_broadcast(cbc_cond *cond) {
    while (cond->waiters)
        wake(cond, 0);
}

void cbc__locks_resume(Task *task) {
    static cbc__site site = {.text = "a signal", .kind = CBC__AWAIT};
    if (task->locks.cond)
        cbc__block(&site);
    cbc_lock(task->locks.wanted);
    task->locks.resumed = task->locks.wanted;
    task->locks.wanted = nullptr;
}

void cbc__locks_abandon_step(Task *task) {
    TaskLocks *locks = &task->locks;
    if (locks->gained != (locks->resumed != nullptr))
        misuse(task, "blocks after its step has locked or unlocked a mutex");
    if (!locks->resumed)
        return;
    locks->resumed->holder = 0;
    *locks = (TaskLocks){.held = locks->held, .wanted = locks->resumed};
}

void cbc__locks_end_step(Task *task, bool goes_on) {
    TaskLocks *locks = &task->locks;
    locks->held += locks->gained;
    locks->gained = 0;
    locks->resumed = nullptr;
    if (locks->held && !goes_on)
        misuse(task, "ends while it holds a mutex");
}
