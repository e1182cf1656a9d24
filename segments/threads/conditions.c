/* Condition variables. */
#include <errno.h>

#include "libc/model.h"
#include "machine/choices.h"
#include "machine/locks.h"
#include "machine/stacks/operations.h"
#include "threads/mutexes.h"

static cbc_cond *use(cbc_cond *cond) {
    access_atomic(cond, sizeof *cond, false);
    if (cond->waiters == DESTROYED)
        fault_raise(FAULT_MISUSE, "a condition variable is used after it has been destroyed");
    return cond;
}

static int reset_cond(cbc_cond *cond, int waiters) {
    access_write(cond, sizeof *cond);
    cond->waiters = waiters;
    return 0;
}

OPERATION(int, pthread_cond_init, 1, cbc_cond *cond) { return reset_cond(cond, 0); }

OPERATION(int, pthread_cond_destroy, 1, cbc_cond *cond) {
    if (use(cond)->waiters)
        fault_raise(FAULT_MISUSE, "a condition variable is destroyed while a thread waits on it");
    return reset_cond(cond, DESTROYED);
}

MODEL(int, pthread_condattr_init, pthread_condattr_t *attributes) { return attributes ? 0 : EINVAL; }
MODEL_ALIAS(pthread_condattr_destroy, pthread_condattr_init);

OPERATION(int, pthread_cond_signal, 1, cbc_cond *cond) {
    cbc_signal(use(cond));
    return 0;
}

OPERATION(int, pthread_cond_broadcast, 1, cbc_cond *cond) {
    cbc_broadcast(use(cond));
    return 0;
}

/* A waiter that has had no signal may wake all the same. */
static int wake(cbc_cond *cond, pthread_mutex_t *mutex) {
    bool is_spurious = locks_is_enlisted();
    if (mutexes_use(mutex)->lock.holder)
        operation_block(is_spurious ? nullptr : mutex, is_spurious ? cond : nullptr);
    if (is_spurious) {
        choices_mark_optional(cond);
        locks_withdraw(cbc_self());
    }
    return mutexes_take((cbc_mutex *)mutex);
}

static const Operation waking = {(void (*)(void))wake, "the return from pthread_cond_wait", 2, OPERATION_ANY};

OPERATION(int, pthread_cond_wait, 2, cbc_cond *cond, pthread_mutex_t *mutex) {
    if (mutexes_use(mutex)->depth)
        fault_raise(FAULT_MISUSE, "pthread_cond_wait with a mutex that is held more than once");
    locks_release((cbc_mutex *)mutex);
    locks_enlist(use(cond));
    operation_continue(&waking);
}
