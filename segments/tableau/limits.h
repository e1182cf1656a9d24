/* limits.h: memory, time and signals. Each stops the running attempt, which makes the check incomplete. */
#ifndef TABLEAU_LIMITS_H
#define TABLEAU_LIMITS_H

#include <stddef.h>

#include "base/options.h"

void limits_open(const Options *options);

/* For one of so many forked processes: leaves it only its share of the memory that is not yet used. */
void limits_share_memory(int sharers);

/* Lifts the limits, so that the report can be made. */
void limits_close(void);

/* Stops the attempt if a limit has been reached. Cheap enough to call every few microseconds. */
void limits_poll(void);

/* The same, and also if this many more bytes would not fit. */
void limits_demand(size_t bytes);

[[noreturn]] void limits_stop(const char *why);

/* Why the check was stopped, or null. */
const char *limits_reason(void);

double limits_seconds(void); /* since limits_open */
size_t limits_memory_used(void);
size_t limits_memory_peak(void);
size_t limits_memory_allowed(void);

#endif
