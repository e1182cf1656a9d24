#include "tableau/limits.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#include "base/basics.h"
#include "machine/machine.h"
#include "tableau/attempt.h"

static const char *_Atomic reason;
static size_t memory_allowed;
static bool are_lifted;
static double start, next_look;
static void (*usual_failure)(void);
static void *_Atomic spare; /* given back when memory runs out, so that the report can still be made */

static double now(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

double limits_seconds(void) { return now(CLOCK_MONOTONIC) - start; }

/* The number after `label` at the start of a line of the file, or SIZE_MAX. */
static size_t number_in(const char *path, const char *label) {
    size_t number = SIZE_MAX, length = strlen(label);
    FILE *file = fopen(path, "re");
    if (!file)
        return number;
    for (char line[256], *end; number == SIZE_MAX && fgets(line, sizeof line, file);) {
        if (strncmp(line, label, length) != 0)
            continue;
        size_t value = strtoull(line + length, &end, 10);
        if (end != line + length)
            number = value;
    }
    fclose(file);
    return number;
}

/* The tightest limit on this process's control group and those above it. */
static size_t group_limit(void) {
    size_t limit = number_in("/sys/fs/cgroup/memory/memory.limit_in_bytes", "");
    char line[1024], path[1100];
    FILE *groups = fopen("/proc/self/cgroup", "re");
    while (groups && fgets(line, sizeof line, groups)) {
        if (strncmp(line, "0::", 3) != 0)
            continue;
        for (char *end = strchr(line, '\n'); end; end = strrchr(line, '/')) {
            *end = '\0';
            snprintf(path, sizeof path, "/sys/fs/cgroup%s/memory.max", line + 3);
            limit = least(limit, number_in(path, ""));
        }
    }
    if (groups)
        fclose(groups);
    return limit;
}

static size_t kilobytes_in(const char *path, const char *label) {
    return least(number_in(path, label), SIZE_MAX >> 10) << 10;
}

static size_t own_memory(const char *label) {
    size_t kilobytes = number_in("/proc/self/status", label);
    return kilobytes == SIZE_MAX ? 0 : kilobytes << 10;
}

size_t limits_memory_used(void) { return own_memory("VmRSS:"); }
size_t limits_memory_peak(void) { return own_memory("VmHWM:"); }
size_t limits_memory_allowed(void) { return memory_allowed; }
const char *limits_reason(void) { return reason; }

void limits_stop(const char *why) {
    reason = why;
    attempt_end(ATTEMPT_STOPPED);
}

[[noreturn]] static void run_out_of_memory(void) {
    free(atomic_exchange(&spare, nullptr));
    limits_stop("memory ran out");
}

static void on_signal(int number) {
    reason = number == SIGALRM ? "the time limit was reached" : "the search was interrupted";
    machine_interrupt(true);
}

void limits_open(const Options *options) {
    start = now(CLOCK_MONOTONIC);
    are_lifted = false;
    memory_allowed = options->max_memory;
    if (!memory_allowed)
        memory_allowed = least(kilobytes_in("/proc/meminfo", "MemAvailable:"), group_limit()) / 8 * 7;
    spare = malloc(8 << 20);
    usual_failure = alloc_on_failure;
    alloc_on_failure = run_out_of_memory;

    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_ONSTACK | SA_RESTART};
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
    sigaction(SIGALRM, &action, nullptr);
    long micro = (long)(options->max_time * 1e6) + (options->max_time > 0); /* 0 sets no timer */
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value = {micro / 1000000, micro % 1000000}}, nullptr);
}

void limits_share_memory(int sharers) {
    size_t used = least(limits_memory_used(), memory_allowed);
    memory_allowed = used + (memory_allowed - used) / (size_t)sharers;
}

void limits_close(void) {
    are_lifted = true;
    signal(SIGALRM, SIG_IGN);
    machine_interrupt(false);
    alloc_on_failure = usual_failure;
}

/* The peak is much quicker to ask for than the present use. */
static bool has_room_for(size_t bytes) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return ((size_t)usage.ru_maxrss << 10) + bytes <= memory_allowed || limits_memory_used() + bytes <= memory_allowed;
}

void limits_demand(size_t bytes) {
    if (are_lifted)
        return;
    if (!reason && !has_room_for(bytes))
        reason = "the memory limit was reached";
    if (reason)
        attempt_end(ATTEMPT_STOPPED);
}

void limits_poll(void) {
    double time = now(CLOCK_MONOTONIC_COARSE);
    if (!reason && time < next_look)
        return;
    next_look = time + 0.01;
    limits_demand(0);
}
