#include "machine/stacks/thread_locals.h"

#include <string.h>

#include "machine/errors.h"
#include "machine/running.h"
#include "machine/tasks.h"

ABI_SECTION(char, locals);

enum { ALIGNMENT = 64 };

static size_t variables_size(void) { return (uintptr_t)locals_stop - (uintptr_t)locals_start; }

size_t thread_locals_size(void) {
    return (variables_size() + (errors_collect ? 2 * sizeof errno : 0) + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

const char *thread_locals_template(void) {
    static char *padded;
    if (!padded) {
        padded = alloc_zeroed(thread_locals_size() + 1, 1);
        if (variables_size())
            memcpy(padded, locals_start, variables_size());
    }
    return padded;
}

void *cbc__local(const volatile void *variable) {
    uintptr_t stack = tasks_running_kind() == TASK_THREAD ? running.stack : CONTEXT_MAIN_STACK;
    return (char *)stack + CONTEXT_STACK_SIZE - thread_locals_size() + ((uintptr_t)variable - (uintptr_t)locals_start);
}

int *thread_locals_errno(void) {
    return tasks_running_kind() == TASK_THREAD ? (int *)(running.stack + CONTEXT_STACK_SIZE) - 1 : nullptr;
}

bool thread_locals_of_main_contain(const void *address) {
    return CONTEXT_MAIN_STACK + CONTEXT_STACK_SIZE - 1 - (uintptr_t)address < thread_locals_size() ||
           (errors_contain && errors_contain(address));
}
