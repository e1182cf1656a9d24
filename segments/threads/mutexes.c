#include "threads/mutexes.h"

#include <errno.h>
#include <string.h>

#include "libc/model.h"
#include "machine/locks.h"
#include "machine/stacks/operations.h"

static int *type_of(pthread_mutex_t *mutex) { return &mutex->__data.__kind; }

Mutex *mutexes_use(pthread_mutex_t *mutex) {
    access_atomic(mutex, sizeof(Mutex), false);
    access_atomic(type_of(mutex), sizeof(int), false);
    if (*type_of(mutex) == DESTROYED)
        fault_raise(FAULT_MISUSE, "a mutex is used after it has been destroyed");
    return (Mutex *)mutex;
}

static void deepen(Mutex *mutex, int change) {
    access_atomic(mutex, sizeof *mutex, true);
    mutex->depth += (uint32_t)change;
}

int mutexes_try(cbc_mutex *lock) {
    access_atomic(lock, sizeof *lock, false);
    if (lock->holder)
        return EBUSY;
    locks_set_holder(lock, locks_self());
    return 0;
}

int mutexes_take(cbc_mutex *lock) {
    if (mutexes_try(lock))
        operation_block(lock, nullptr);
    return 0;
}

static bool take_again(pthread_mutex_t *mutex) {
    bool is_again = mutexes_use(mutex)->lock.holder == locks_self() && *type_of(mutex) == PTHREAD_MUTEX_RECURSIVE;
    if (is_again)
        deepen((Mutex *)mutex, 1);
    return is_again;
}

OPERATION(int, pthread_mutex_trylock, 1, pthread_mutex_t *mutex) {
    return take_again(mutex) ? 0 : mutexes_try((cbc_mutex *)mutex);
}

OPERATION(int, pthread_mutex_lock, 1, pthread_mutex_t *mutex) {
    if (take_again(mutex))
        return 0;
    bool is_mine = ((Mutex *)mutex)->lock.holder == locks_self();
    return is_mine && *type_of(mutex) == PTHREAD_MUTEX_ERRORCHECK ? EDEADLK : mutexes_take((cbc_mutex *)mutex);
}

OPERATION(int, pthread_mutex_unlock, 1, pthread_mutex_t *mutex) {
    Mutex *own = mutexes_use(mutex);
    bool reports = *type_of(mutex) == PTHREAD_MUTEX_ERRORCHECK || *type_of(mutex) == PTHREAD_MUTEX_RECURSIVE;
    if (own->lock.holder != locks_self() && reports)
        return EPERM;
    if (own->depth)
        deepen(own, -1);
    else
        locks_release(&own->lock);
    return 0;
}

OPERATION(int, pthread_mutex_init, 2, pthread_mutex_t *mutex, const pthread_mutexattr_t *attributes) {
    if (attributes)
        access_operand(attributes, sizeof(int), false);
    access_write(mutex, sizeof(pthread_mutex_t));
    memset(mutex, 0, sizeof(pthread_mutex_t));
    *type_of(mutex) = attributes ? *(const int *)attributes : PTHREAD_MUTEX_DEFAULT;
    return 0;
}

OPERATION(int, pthread_mutex_destroy, 1, pthread_mutex_t *mutex) {
    if (mutexes_use(mutex)->lock.holder)
        fault_raise(FAULT_MISUSE, "a mutex is destroyed while it is held");
    access_write(type_of(mutex), sizeof(int));
    *type_of(mutex) = DESTROYED;
    return 0;
}

MODEL(int, pthread_mutexattr_settype, pthread_mutexattr_t *attributes, int type) {
    access_write(attributes, sizeof type);
    *(int *)attributes = type;
    return 0;
}

MODEL(int, pthread_mutexattr_init, pthread_mutexattr_t *attributes) {
    return libc_pthread_mutexattr_settype(attributes, PTHREAD_MUTEX_DEFAULT);
}

MODEL_ALIAS(pthread_mutexattr_destroy, pthread_mutexattr_init);
