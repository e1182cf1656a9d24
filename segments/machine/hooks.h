/* hooks.h: what the compiler's instrumentation calls. The program is compiled as if for ThreadSanitizer, and linked
 * with these functions instead of that library. */
#ifndef MACHINE_HOOKS_H
#define MACHINE_HOOKS_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    size_t size;
    bool writes;
} HookedAccess;

/* The plain access to a scalar that a function reports, keeping no pointer to it. The size is 0 if it is no such hook.
 */
HookedAccess hooks_access(uintptr_t function);

#endif
