/* Barriers. */
#include <errno.h>
#include <pthread.h>

#include "machine/access.h"
#include "machine/locks.h"
#include "machine/races/races.h"
#include "machine/stacks/operations.h"
#include "threads/objects.h"

static int set_parties(Barrier *barrier, unsigned parties) {
    access_write(barrier, sizeof *barrier);
    *barrier = (Barrier){.parties = parties};
    return 0;
}

static Barrier *use(Barrier *barrier) {
    access_atomic(barrier, sizeof *barrier, false);
    if (!barrier->parties)
        fault_raise(FAULT_MISUSE, "a barrier is used before pthread_barrier_init, or after it has been destroyed");
    return barrier;
}

OPERATION(int, pthread_barrier_init, 3, Barrier *barrier, const pthread_barrierattr_t *, unsigned parties) {
    return parties ? set_parties(barrier, parties) : EINVAL;
}

OPERATION(int, pthread_barrier_destroy, 1, Barrier *barrier) {
    if (use(barrier)->arrived.waiters)
        fault_raise(FAULT_MISUSE, "a barrier is destroyed while a thread waits at it");
    return set_parties(barrier, 0);
}

static int leave(Barrier *barrier) {
    if (locks_is_enlisted())
        operation_block(nullptr, barrier);
    races_synchronise(barrier, false); /* it may have been destroyed by now, so it is not read */
    return 0;
}

static const Operation leaving = {(void (*)(void))leave, "the return from pthread_barrier_wait", 1, OPERATION_ANY};

/* The last to arrive is the serial thread. */
OPERATION(int, pthread_barrier_wait, 1, Barrier *barrier) {
    if ((unsigned)use(barrier)->arrived.waiters + 1 < barrier->parties) {
        locks_enlist(&barrier->arrived);
        operation_continue(&leaving);
    }
    cbc_broadcast(&barrier->arrived);
    return PTHREAD_BARRIER_SERIAL_THREAD;
}
