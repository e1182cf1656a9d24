#include "threads/threads.h"

#include "libc/model.h"
#include "machine/memory.h"
#include "machine/running.h"
#include "machine/stacks/operations.h"
#include "machine/tasks.h"

static pthread_t handle_of(Actor task) { return (pthread_t)task + 1; }

pthread_t threads_adopt(Actor task, ThreadStatus status) {
    MEMORY_SET(threads[task], status);
    return handle_of(task);
}

/* Segments run on main's thread. */
MODEL(pthread_t, pthread_self, void) {
    return handle_of(tasks_running_kind() == TASK_THREAD ? running.actor : MAIN_THREAD);
}
MODEL(int, pthread_equal, pthread_t one, pthread_t other) { return one == other; }

static void end(void *result) {
    if (running.actor == ACTOR_MAIN)
        access_exit(0);
    if (tasks_running_kind() == TASK_SEGMENTS)
        fault_raise(FAULT_REFUSED, "a code segment cannot call pthread_exit");
    bool is_detached = MEMORY_GET(threads[running.actor]) == THREAD_DETACHED;
    MEMORY_SET(threads[running.actor], is_detached ? THREAD_JOINABLE : THREAD_ENDED);
    tasks_end_thread(is_detached ? nullptr : &result);
}

OPERATION_ENTRY(libc_pthread_exit, "the end of the thread", end, 1, OPERATION_OF_THREADS);

static bool is_thread(uint64_t continuation, uintptr_t) {
    return continuation && continuations_get((uint32_t)continuation)->kind != TASK_SEGMENTS;
}

static Actor joinable_task(pthread_t handle, const char *function) {
    Actor task = handle - 1 < MAX_TASKS ? (Actor)(handle - 1) : -1;
    if (task >= 0 && machine_seeks_races())
        memory_ask(&registers.next[task], is_thread, 0);
    if (task < 0 || !machine_seeks_races() || !is_thread(registers.next[task], 0))
        fault_raise(FAULT_MISUSE, "%s of a thread that has been joined, or was never created", function);
    if (MEMORY_GET(threads[task]) == THREAD_DETACHED)
        fault_raise(FAULT_MISUSE, "%s of a thread that is detached", function);
    return task;
}

static void *bury(Actor task) {
    void *result = *(void *const *)continuations_get(MEMORY_GET(next[task]))->arguments;
    MEMORY_SET(next[task], 0);
    MEMORY_SET(threads[task], THREAD_JOINABLE);
    return result;
}

OPERATION(int, pthread_join, 2, pthread_t handle, void **result) {
    step.joins = joinable_task(handle, "pthread_join");
    if (registers.threads[step.joins] != THREAD_ENDED)
        operation_block(nullptr, nullptr);
    if (result)
        access_write(result, sizeof *result);
    void *value = bury(step.joins);
    if (result)
        *result = value;
    step.joins = -1;
    return 0;
}

OPERATION(int, pthread_detach, 1, pthread_t handle) {
    Actor task = joinable_task(handle, "pthread_detach");
    if (registers.threads[task] == THREAD_ENDED)
        bury(task);
    else
        MEMORY_SET(threads[task], THREAD_DETACHED);
    return 0;
}
