#include "machine/locks.h"

#include "machine/access.h"
#include "machine/memory.h"
#include "machine/running.h"
#include "machine/tasks.h"

int locks_self(void) {
    return running.actor == ACTOR_MAIN || tasks_running_kind() == TASK_MAIN_THREAD ? -1
                                                                                   : machine_as_holder(running.actor);
}

Actor machine_holder(int holder) { return holder >= 0 ? holder - 1 : registers.main ? ACTOR_MAIN : MAIN_THREAD; }

static void forbid_threads(void) {
    if (tasks_running_kind() != TASK_SEGMENTS)
        fault_raise(FAULT_REFUSED, "a thread cannot use a cbc_mutex; use a pthread_mutex_t");
}

void locks_set_holder(cbc_mutex *mutex, int holder) {
    access_atomic(mutex, sizeof *mutex, true);
    mutex->holder = holder;
    tasks_count_lock(holder ? 1 : -1);
}

void cbc_lock(cbc_mutex *mutex) {
    forbid_threads();
    access_atomic(mutex, sizeof *mutex, false);
    if (mutex->holder)
        running_block(mutex, nullptr);
    locks_set_holder(mutex, locks_self());
}

void cbc_unlock(cbc_mutex *mutex) {
    forbid_threads();
    locks_release(mutex);
}

void locks_release(cbc_mutex *mutex) {
    access_atomic(mutex, sizeof *mutex, false);
    if (mutex->holder != locks_self())
        fault_raise(FAULT_MISUSE, "unlock of a mutex that %s", mutex->holder ? "another task holds" : "is free");
    locks_set_holder(mutex, 0);
}

static void count_waiter(cbc_cond *cond, int change) {
    access_atomic(cond, sizeof *cond, true);
    cond->waiters += change;
}

void locks_enlist(cbc_cond *cond) {
    count_waiter(cond, 1);
    if (running_is_task())
        MEMORY_SET(waits[running.actor].cond, cond);
}

bool locks_is_enlisted(void) { return MEMORY_GET(waits[running.actor].cond); }

void locks_withdraw(Actor task) {
    count_waiter(registers.waits[task].cond, -1);
    MEMORY_SET(waits[task].cond, nullptr);
}

cbc__jump cbc__wait(cbc_cond *cond, cbc_mutex *mutex, cbc__jump next) {
    if (!running_is_task())
        fault_raise(FAULT_MISUSE, "only a task can wait on a condition");
    cbc_unlock(mutex);
    locks_enlist(cond);
    MEMORY_SET(waits[running.actor].mutex, mutex);
    tasks_wait_after_goto();
    return next;
}

/* Wakes the waiter that has `skipped` others before it. The count says when to stop, so no later task is read. */
static void wake(cbc_cond *cond, int skipped) {
    for (Actor task = 0; task < MAX_TASKS; task++) {
        if (MEMORY_GET(waits[task].cond) != cond || skipped--)
            continue;
        locks_withdraw(task);
        return;
    }
    fault_raise(FAULT_MISUSE, "a condition variable has been copied or overwritten");
}

void cbc_signal(cbc_cond *cond) {
    access_atomic(cond, sizeof *cond, false);
    if (cond->waiters)
        wake(cond, cond->waiters > 1 ? cbc_choose(cond->waiters) : 0);
}

void cbc_broadcast(cbc_cond *cond) {
    access_atomic(cond, sizeof *cond, false);
    while (cond->waiters)
        wake(cond, 0);
}

void locks_resume_waiter(void) {
    if (locks_is_enlisted())
        running_block(nullptr, registers.waits[running.actor].cond);
    cbc_mutex *mutex = MEMORY_GET(waits[running.actor].mutex);
    cbc_lock(mutex);
    MEMORY_SET(waits[running.actor].mutex, nullptr);
    running.relocked = mutex;
}

void locks_undo_resume(void) {
    if (!running.relocked)
        return;
    registers.waits[running.actor].mutex = running.relocked;
    running.relocked->holder = 0;
}
