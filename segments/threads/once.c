/* pthread_once. The routine may be suspended, and then the model's own frame is part of the state. */
#include <pthread.h>

#include "machine/access.h"
#include "machine/stacks/operations.h"

enum { ONCE_NEVER, ONCE_RUNNING, ONCE_DONE };

static void set_stage(pthread_once_t *once, int stage) {
    access_atomic(once, sizeof *once, true);
    *once = stage;
}

void once_finish(pthread_once_t *once, int stage);
OPERATION_ENTRY(once_finish, "the return from pthread_once", set_stage, 2, OPERATION_ANY);

OPERATION(int, pthread_once, 2, pthread_once_t *once, void (*routine)(void)) {
    access_atomic(once, sizeof *once, false);
    if (*once == ONCE_RUNNING)
        operation_block(nullptr, once);
    if (*once == ONCE_DONE)
        return 0;
    set_stage(once, ONCE_RUNNING);
    routine();
    once_finish(once, ONCE_DONE);
    return 0;
}
