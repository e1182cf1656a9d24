/* threads.h: a thread's life. Its pthread_t is its task's id plus 1. One that has ended keeps its id, and has its
 * result as its continuation, until it is joined or detached. */
#ifndef THREADS_THREADS_H
#define THREADS_THREADS_H

#include <pthread.h>

#include "machine/machine.h"

/* Main needs no adopting: 0 is a joinable thread, if it is a thread at all. */
typedef enum { THREAD_JOINABLE, THREAD_DETACHED, THREAD_ENDED } ThreadStatus;

pthread_t threads_adopt(Actor task, ThreadStatus status);

[[noreturn]] void libc_pthread_exit(void *result);

#endif
