#include <errno.h>
#include <limits.h>

#include "machine/access.h"
#include "machine/stacks/operations.h"
#include "threads/objects.h"

static uint32_t value_of(Semaphore *semaphore) {
    access_atomic(semaphore, sizeof *semaphore, false);
    if (!semaphore->is_initialised)
        fault_raise(FAULT_MISUSE, "a semaphore is used before sem_init, or after sem_destroy");
    return semaphore->value;
}

static int set(Semaphore *semaphore, uint32_t value, bool is_initialised) {
    access_atomic(semaphore, sizeof *semaphore, true);
    *semaphore = (Semaphore){value, is_initialised};
    return 0;
}

static int fail_with(int error) {
    errno = error;
    return -1;
}

OPERATION(int, sem_init, 3, Semaphore *semaphore, [[maybe_unused]] int between_processes, unsigned value) {
    access_write(semaphore, sizeof *semaphore);
    return value > INT_MAX ? fail_with(EINVAL) : set(semaphore, value, true);
}

OPERATION(int, sem_destroy, 1, Semaphore *semaphore) {
    value_of(semaphore);
    access_write(semaphore, sizeof *semaphore);
    return set(semaphore, 0, false);
}

OPERATION(int, sem_post, 1, Semaphore *semaphore) {
    return value_of(semaphore) == INT_MAX ? fail_with(EOVERFLOW) : set(semaphore, semaphore->value + 1, true);
}

OPERATION(int, sem_trywait, 1, Semaphore *semaphore) {
    return value_of(semaphore) ? set(semaphore, semaphore->value - 1, true) : fail_with(EAGAIN);
}

OPERATION(int, sem_wait, 1, Semaphore *semaphore) {
    if (!value_of(semaphore))
        operation_block(nullptr, semaphore);
    return set(semaphore, semaphore->value - 1, true);
}

OPERATION(int, sem_getvalue, 2, Semaphore *semaphore, int *value) {
    access_write(value, sizeof *value);
    *value = (int)value_of(semaphore);
    return 0;
}
