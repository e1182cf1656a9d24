/* tasks.h: the actors that run segments. Each is one cell, which holds the number of its interned continuation. */
#ifndef MACHINE_TASKS_H
#define MACHINE_TASKS_H

#include "machine/continuations.h"

void tasks_open(void);

/* Fetches the running actor's continuation. False if it has none. */
bool tasks_prepare_step(void);

/* Runs it to its goto, on the step's own stack. */
void tasks_run_step(void);

/* TASK_SEGMENTS too if no task is running. */
TaskKind tasks_running_kind(void);

/* Numbers the call of a segment that a spawn or a watch has just staged. */
uint32_t tasks_take_call(cbc__jump jump, bool daemon);

/* Starts a task, and returns its id: the lowest that is free from `first` on. */
Actor tasks_start(uint32_t continuation, Actor first);

/* The same for a thread. It never gets main's id. */
Actor tasks_start_thread(cbc__segment *segment, void *argument);

/* Ends the step and its thread, which stays with its result if that is not null. */
[[noreturn]] void tasks_end_thread(void *const *result);

/* The step has entered a function that may access memory unseen. */
void tasks_enter_opaque_code(void);

/* Refuses the program if the step is in the middle of a goto. */
void tasks_forbid_suspension(void);

/* For locks.c: the running task has taken or released a lock; and it is to wait after the goto that comes next. */
void tasks_count_lock(int change);
void tasks_wait_after_goto(void);

/* Refuses the program if a segment has been called without goto since the last jump was taken. */
void tasks_forbid_stray_call(void);

#endif
