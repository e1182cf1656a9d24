/* errors.h: errno as part of the state. The linker brings errors.c in only for a program that names errno, so no other
 * program's states are split by it. */
#ifndef MACHINE_ERRORS_H
#define MACHINE_ERRORS_H

#include <errno.h>

/* Moves an error that a library function has left in the real errno to the program's. */
[[gnu::weak]] void errors_collect(void);

/* Whether this is the errno that main and the segments share. */
[[gnu::weak]] bool errors_contain(const void *address);

int *libc___errno_location(void);

static inline void errors_begin_step(void) {
    if (errors_collect)
        errno = 0;
}

static inline void errors_end_step(void) {
    if (errors_collect)
        errors_collect();
}

#endif
