/* Read-write locks. A reader need not wait for a writer that is only waiting, as in glibc. */
#include <errno.h>
#include <pthread.h>
#include <string.h>

#include "machine/access.h"
#include "machine/locks.h"
#include "machine/stacks/operations.h"
#include "machine/tasks.h"
#include "threads/objects.h"

static unsigned *kind_of(ReadWriteLock *lock) { return &((pthread_rwlock_t *)lock)->__data.__flags; }

static bool is_held(ReadWriteLock *lock) {
    access_atomic(lock, offsetof(ReadWriteLock, readers), false);
    access_atomic(kind_of(lock), sizeof(unsigned), false);
    if (*kind_of(lock))
        fault_raise(FAULT_REFUSED, "a read-write lock that prefers writers cannot be checked");
    if (lock->count < 0)
        fault_raise(FAULT_MISUSE, "a read-write lock is used after it has been destroyed");
    return lock->writer.holder || lock->count;
}

static int try_read(ReadWriteLock *lock) {
    if (is_held(lock) && lock->writer.holder)
        return EBUSY;
    if (lock->count >= MAX_READERS)
        fault_raise(FAULT_REFUSED, "a read-write lock is held for reading more than %d times at once", MAX_READERS);
    access_atomic(lock, sizeof *lock, true);
    int place = lock->count++;
    for (; place && lock->readers[place - 1] > locks_self(); place--)
        lock->readers[place] = lock->readers[place - 1];
    lock->readers[place] = (int16_t)locks_self();
    tasks_count_lock(1);
    return 0;
}

static int try_write(ReadWriteLock *lock) {
    if (is_held(lock))
        return EBUSY;
    locks_set_holder(&lock->writer, locks_self());
    return 0;
}

OPERATION(int, pthread_rwlock_tryrdlock, 1, ReadWriteLock *lock) { return try_read(lock); }
OPERATION(int, pthread_rwlock_trywrlock, 1, ReadWriteLock *lock) { return try_write(lock); }

OPERATION(int, pthread_rwlock_rdlock, 1, ReadWriteLock *lock) {
    if (try_read(lock))
        operation_block(lock, nullptr);
    return 0;
}

OPERATION(int, pthread_rwlock_wrlock, 1, ReadWriteLock *lock) {
    if (try_write(lock))
        operation_block(lock, nullptr);
    return 0;
}

OPERATION(int, pthread_rwlock_unlock, 1, ReadWriteLock *lock) {
    if (!is_held(lock) || lock->writer.holder) {
        locks_release(&lock->writer);
        return 0;
    }
    access_atomic(lock, sizeof *lock, true);
    int place = 0;
    while (place < lock->count && place < MAX_READERS && lock->readers[place] != locks_self())
        place++;
    if (place == lock->count || lock->count > MAX_READERS)
        fault_raise(FAULT_MISUSE, "unlock of a read-write lock that only other threads hold");
    memmove(lock->readers + place, lock->readers + place + 1, (size_t)(--lock->count - place) * sizeof *lock->readers);
    lock->readers[lock->count] = 0;
    tasks_count_lock(-1);
    return 0;
}

OPERATION(int, pthread_rwlock_init, 1, ReadWriteLock *lock) {
    access_write(lock, sizeof(pthread_rwlock_t));
    memset(lock, 0, sizeof(pthread_rwlock_t));
    return 0;
}

OPERATION(int, pthread_rwlock_destroy, 1, ReadWriteLock *lock) {
    if (is_held(lock))
        fault_raise(FAULT_MISUSE, "a read-write lock is destroyed while it is held");
    access_write(&lock->count, sizeof lock->count);
    lock->count = DESTROYED;
    return 0;
}
