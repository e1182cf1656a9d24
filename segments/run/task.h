/* task.h: the tasks of a native run. A task's id is its place in a table that grows; a Task never moves.
 * Like the rest of this runtime it serves one thread. */
#ifndef RUN_TASK_H
#define RUN_TASK_H

#include <stddef.h>

#include "cbc_abi.h"

typedef struct {
    int held, gained;          /* mutexes: before the running step, and by it */
    struct cbc_cond *cond;     /* that it waits on, until it is signalled */
    struct cbc_mutex *wanted;  /* that its next step must take first */
    struct cbc_mutex *resumed; /* that the running step took in that way */
} TaskLocks;

typedef struct {
    int id;
    cbc__segment *segment; /* where its next step starts; null while the id is free */
    void *arguments;
    size_t capacity;
    bool daemon;
    bool stepping;           /* its step has begun and not ended */
    int depth;               /* of the scheduler that it was started for */
    const cbc__site *waited; /* the await that blocked it last; null if something else did */
    TaskLocks locks;
} Task;

/* Takes the lowest free id. */
Task *cbc__task_new(void);
void cbc__task_end(Task *task);

/* Makes a copy of the arguments. */
void cbc__task_move(Task *task, cbc__segment *segment, const void *arguments);

/* Null if no task has that id. */
Task *cbc__task_find(int id);

int cbc__task_limit(void); /* no id is as high */
int cbc__task_count(void);

/* Gives the block, unless it is null: then the process ends for lack of memory. */
void *cbc__allocated(void *block);

#endif
