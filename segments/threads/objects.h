/* objects.h: what the models keep at the start of each pthread object. All are free, or unused, when zeroed. */
#ifndef THREADS_OBJECTS_H
#define THREADS_OBJECTS_H

#include <pthread.h>
#include <semaphore.h>
#include <stddef.h>
#include <stdint.h>

#include "machine/abi.h"

enum { DESTROYED = -1 }; /* as a mutex's type, or a count of waiters or readers */

/* A pthread_mutex_t keeps its type where libc does, so that libc's static initialisers work. */
typedef struct {
    cbc_mutex lock;
    uint32_t depth; /* how many more times a recursive one is held */
} Mutex;

enum { MAX_READERS = 16 };

typedef struct {
    cbc_mutex writer;
    int32_t count;                /* of readers, or DESTROYED */
    int16_t readers[MAX_READERS]; /* as holders, in order */
} ReadWriteLock;

typedef struct {
    cbc_cond arrived;
    uint32_t parties;
} Barrier;

typedef struct {
    uint32_t value;
    uint32_t is_initialised;
} Semaphore;

static_assert(sizeof(ReadWriteLock) <= offsetof(pthread_rwlock_t, __data.__flags) &&
                  sizeof(Mutex) <= offsetof(pthread_mutex_t, __data.__kind) &&
                  sizeof(Barrier) <= sizeof(pthread_barrier_t) && sizeof(Semaphore) <= sizeof(sem_t),
              "each must fit");

#endif
