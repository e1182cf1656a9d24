#include "process.h"

#include <ctype.h>
#include <err.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

Words process_command(const char *program, const char *const *options_then_words) {
    Words command = {};
    words_add(&command, program);
    words_split(&command, *options_then_words);
    while (*++options_then_words)
        words_add(&command, *options_then_words);
    return command;
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static double seconds_of(struct timeval time) { return (double)time.tv_sec + (double)time.tv_usec / 1e6; }

static void redirect(int descriptor, const char *path) {
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (file < 0 || dup2(file, descriptor) < 0)
        err(127, "%s", path);
}

[[noreturn]] static void become(const char *folder, Words command) {
    if (chdir(folder) != 0)
        err(127, "%s", folder);
    redirect(STDOUT_FILENO, "stdout.txt");
    redirect(STDERR_FILENO, "stderr.txt");
    execvp(command.items[0], (char *const *)command.items);
    err(127, "%s", command.items[0]);
}

/* A child's peak size starts at that of the harness, which must therefore stay small however much a peer prints. */
static const char *read_end(const char *folder, const char *name) {
    enum { LIMIT = 1 << 16 };
    const char *path = alloc_printf("%s/%s", folder, name);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    off_t end = file < 0 ? -1 : lseek(file, 0, SEEK_END), size = end < LIMIT ? end : LIMIT;
    if (end < 0)
        err(2, "%s", path);
    char *text = alloc_zeroed((size_t)size + 1, 1);
    if (pread(file, text, (size_t)size, end - size) != size)
        err(2, "%s", path);
    close(file);
    return text;
}

Run process_run(const char *folder, Words command) {
    fflush(stdout);
    double start = now();
    pid_t pid = fork();
    if (pid == 0)
        become(folder, command);
    int status;
    struct rusage usage;
    if (pid < 0 || wait4(pid, &status, 0, &usage) < 0)
        err(2, "%s", command.items[0]);
    double seconds = now() - start;
    return (Run){.seconds = seconds,
                 .processor_seconds = seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime),
                 .bytes = 1024.0 * (double)usage.ru_maxrss,
                 .status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                 .out = read_end(folder, "stdout.txt"),
                 .err = read_end(folder, "stderr.txt")};
}

[[noreturn]] void process_reject(const char *folder, Words command, const Run *run, const char *reason) {
    fprintf(stderr, "%s%s", run->out, run->err);
    errx(1, "in %s: %s: %s", folder, words_join(command), reason);
}

Run process_require(const char *folder, Words command) {
    Run run = process_run(folder, command);
    if (run.status != 0)
        process_reject(folder, command, &run, alloc_printf("exit status %d", run.status));
    return run;
}

long long process_number_before(const Run *run, const char *label) {
    const char *end = strstr(run->out, label), *start = end;
    while (start && start > run->out && !isspace((unsigned char)start[-1]))
        start--;
    return start == end ? -1 : (long long)strtod(start, nullptr);
}

long long process_number_after(const Run *run, const char *label) {
    const char *start = strstr(run->out, label);
    return start ? strtoll(start + strlen(label), nullptr, 10) : -1;
}

bool process_installed(const char *program) {
    const char *path = getenv("PATH");
    for (char *rest = alloc_printf("%s", path ? path : ""); rest;)
        if (access(alloc_printf("%s/%s", strsep(&rest, ":"), program), X_OK) == 0)
            return true;
    return false;
}
