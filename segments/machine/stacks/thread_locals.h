/* thread_locals.h: the program's _Thread_local variables. The translator gathers them in a section that serves only as
 * a template, and has each use call cbc__local. A thread's copy is at the top of its stack, with its errno after it.
 * Segments use main's, as they do natively. */
#ifndef MACHINE_STACKS_THREAD_LOCALS_H
#define MACHINE_STACKS_THREAD_LOCALS_H

#include <stddef.h>

size_t thread_locals_size(void); /* a multiple of 64 */
const char *thread_locals_template(void);

/* The running thread's errno, or null if that is main or no thread. */
int *thread_locals_errno(void);

/* Whether this is in what segments share with main, but would not share if each had a thread. */
bool thread_locals_of_main_contain(const void *address);

#endif
