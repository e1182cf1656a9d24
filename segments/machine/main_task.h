/* main_task.h: main, as an actor whose continuation is its stack.
 *
 * It first runs freely, once, up to its first choice or its first task. Each of its later steps resumes it: from there
 * to a first state, or from a state in which the tasks are done to its end or its next cbc_run.
 * When it first creates a thread, it becomes one itself, for good. */
#ifndef MACHINE_MAIN_TASK_H
#define MACHINE_MAIN_TASK_H

/* Runs main until main_task_end_setup, or its end. */
void main_task_set_up(int argc, char **argv);

/* If main is still setting up, suspends it here, so that what follows can be run many times. */
void main_task_end_setup(void);

/* Ends main's step, and leaves it as a suspended task, given the frame of its operation. */
[[noreturn]] void main_task_become_thread(char *frame);

/* The lowest byte of main's stack that it has used as a thread, and putting back the cells that lie there. */
extern char *main_task_dirt;
void main_task_tidy(void);

/* Runs a step of main, and adds what it did to its frames to the footprint. */
void main_task_resume(void);

#endif
