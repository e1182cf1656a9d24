/* failure.h: the ways in which the command ends early. Each stops the children and removes the scratch folder. */
#ifndef COMMAND_FAILURE_H
#define COMMAND_FAILURE_H

/* Says whether this process owes a verdict, and whether in JSON. A child of it only prints its message and exits. */
void failure_prepare(bool checking, bool json);

/* Prints an error, and exits with status 2. */
[[noreturn, gnu::format(printf, 1, 2)]] void fail(const char *format, ...);

/* The same, when a child has already printed why. */
[[noreturn]] void fail_quietly(const char *message);

/* A check is incomplete, with status 3; any other command dies of the signal. */
[[noreturn]] void fail_by_signal(int signal_number);

#endif
