#include "run/task.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static Task **tasks;
static int made, capacity, limit, alive;
static int first_free; /* no lower id is free */

void *cbc__allocated(void *block) {
    if (!block) {
        fputs("cbc: out of memory\n", stderr);
        exit(2);
    }
    return block;
}

static void make_task(void) {
    if (made == capacity) {
        capacity = 2 * capacity + 8;
        tasks = cbc__allocated(realloc(tasks, capacity * sizeof(Task *)));
    }
    tasks[made] = cbc__allocated(calloc(1, sizeof(Task)));
    tasks[made]->id = made;
    made++;
}

Task *cbc__task_new(void) {
    while (cbc__task_find(first_free))
        first_free++;
    if (first_free == made)
        make_task();
    if (first_free == limit)
        limit++;
    alive++;
    return tasks[first_free++];
}

void cbc__task_end(Task *task) {
    task->segment = nullptr;
    task->stepping = false;
    task->locks = (TaskLocks){};
    alive--;
    if (task->id < first_free)
        first_free = task->id;
    while (limit && !tasks[limit - 1]->segment)
        limit--;
}

void cbc__task_move(Task *task, cbc__segment *segment, const void *arguments) {
    size_t size = segment->size;
    size_t alignment = size & -size; /* a struct's alignment divides its size */
    if (size > task->capacity || (size && (size_t)task->arguments & (alignment - 1))) {
        free(task->arguments);
        task->capacity = size > task->capacity ? size : task->capacity;
        task->capacity = (task->capacity + alignment - 1) & -alignment;
        task->arguments = cbc__allocated(aligned_alloc(alignment, task->capacity));
    }
    if (size)
        memcpy(task->arguments, arguments, size);
    task->segment = segment;
}

Task *cbc__task_find(int id) { return id >= 0 && id < limit && tasks[id]->segment ? tasks[id] : nullptr; }

int cbc__task_limit(void) { return limit; }

int cbc__task_count(void) { return alive; }
