/* Time is not modelled: to sleep is only to let other tasks step. */
#include <time.h>

#include "machine/access.h"
#include "machine/stacks/operations.h"

static int go_on(void) { return 0; }

#define YIELD(name) OPERATION_ENTRY(libc_##name, #name, go_on, 0, OPERATION_ANY)

YIELD(sched_yield);
YIELD(pthread_yield);
YIELD(sleep);
YIELD(usleep);

OPERATION(int, nanosleep, 1, const struct timespec *duration) {
    access_operand(duration, sizeof *duration, false);
    return 0;
}

OPERATION(int, clock_nanosleep, 3, clockid_t, int, const struct timespec *duration) {
    return model_nanosleep(duration);
}
