#include "cbc/command/failure.h"

#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/json.h"
#include "cbc/command/process.h"
#include "cbc/command/scratch.h"

static pid_t owner;
static bool owes_verdict, owes_json;

static void out_of_memory(void) { fail("out of memory"); }

void failure_prepare(bool checking, bool json) {
    owner = getpid();
    owes_verdict = checking;
    owes_json = json;
    alloc_on_failure = out_of_memory;
}

static void clean_up(void) {
    process_stop_all();
    scratch_remove();
}

/* What the command allocated lives as long as it does, so there is nothing for exit to do but flush. */
[[noreturn]] static void leave(int status) {
    fflush(stdout);
    _exit(status);
}

void fail_quietly(const char *message) {
    if (getpid() != owner)
        _exit(2);
    clean_up();
    if (owes_json)
        json_empty_report(stdout, "error", message);
    leave(2);
}

void fail(const char *format, ...) {
    char message[8192];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "cbc: error: %s\n", message);
    fail_quietly(message);
}

void fail_by_signal(int signal_number) {
    clean_up();
    if (!owes_verdict) {
        signal(signal_number, SIG_DFL);
        process_release_signals();
        raise(signal_number);
        leave(128 + signal_number);
    }
    const char *message =
        alloc_printf("the check was ended by signal %d (%s)%s", signal_number, strsignal(signal_number),
                     signal_number == SIGKILL ? ", perhaps for want of memory" : "");
    if (owes_json)
        json_empty_report(stdout, "incomplete", message);
    else
        printf("incomplete: %s\n", message);
    leave(3);
}
