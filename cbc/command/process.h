/* process.h: the command's children. No shell is involved, and none outlives the command.
 * Signals that would end the command are held, and acted on while it waits, so that it can always clean up. */
#ifndef COMMAND_PROCESS_H
#define COMMAND_PROCESS_H

#include "cbc/command/words.h"

/* With `capture`, what a job prints is kept off standard output, and its first error goes into the failure's report. */
void process_prepare(bool capture);
void process_release_signals(void);

/* Forks a job, once a core is free for it, and returns true in the child. `failure` says what it means if it fails. */
bool process_fork_job(const char *failure);

/* Replaces this process by a command. */
[[noreturn]] void process_exec(Words command);

/* Forks a job that is just a command. */
void process_start_job(Words command, const char *failure);

/* Waits for every job. The first that fails ends the command, as a signal does. */
void process_finish_jobs(void);
void process_stop_all(void);

/* These remove the scratch folder and run an executable that was in it, so that no way of dying leaves a file behind.
 * The first replaces this process. The second passes signals on to a child, and returns its wait status. */
[[noreturn]] void process_become(const char *path, Words arguments);
int process_supervise(const char *path, Words arguments);

#endif
