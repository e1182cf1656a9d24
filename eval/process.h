/* process.h: runs a program in a folder, without a shell, and measures the whole process. */
#ifndef EVAL_PROCESS_H
#define EVAL_PROCESS_H

#include "tests/runner/words.h"

typedef struct {
    double seconds;           /* wall time */
    double processor_seconds; /* which other work on the machine disturbs less */
    double bytes;             /* peak resident size */
    int status;               /* the exit status, or 128 plus a signal */
    const char *out, *err;    /* the last 64 KB of each */
} Run;

/* A command from a line of fixed options, followed by words that are taken whole. */
#define COMMAND(program, ...) process_command(program, (const char *[]){__VA_ARGS__, nullptr})
Words process_command(const char *program, const char *const *options_then_words);

Run process_run(const char *folder, Words command);

/* Both exit, showing the command and its output, if the run is of no use. */
Run process_require(const char *folder, Words command);
[[noreturn]] void process_reject(const char *folder, Words command, const Run *run, const char *reason);

/* The number beside a label in the run's standard output, or -1. */
long long process_number_before(const Run *run, const char *label);
long long process_number_after(const Run *run, const char *label);

bool process_installed(const char *program);

#endif
