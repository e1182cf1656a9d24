/* run.c: keeps one test running on each core. A test is a process group, so that nothing it starts outlives it. */
#include "file.h"
#include "test.h"

#include <err.h>
#include <fcntl.h>
#include <ftw.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

typedef struct {
    const Test *test; /* null while the slot is free */
    const char *out, *err, *scratch;
    pid_t pid;
    time_t deadline;
    bool timed_out;
} Slot;

typedef ARRAY(Slot) Slots;

static int remove_entry(const char *path, const struct stat *, int, struct FTW *) { return remove(path); }

static void remove_tree(const char *path) {
    if (nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS) != 0)
        warn("cannot remove %s", path);
}

static void redirect(int descriptor, const char *path, int flags) {
    int file = open(path, flags | O_CLOEXEC, 0666);
    if (file < 0 || dup2(file, descriptor) < 0)
        err(127, "%s", path);
}

[[noreturn]] static void become_test(const Slot *slot) {
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    setpgid(0, 0);
    setenv("SCRATCH", slot->scratch, 1);
    redirect(STDIN_FILENO, "/dev/null", O_RDONLY);
    redirect(STDOUT_FILENO, slot->out, O_WRONLY | O_CREAT | O_TRUNC);
    redirect(STDERR_FILENO, slot->err, O_WRONLY | O_CREAT | O_TRUNC);
    execvp(slot->test->command.items[0], (char *const *)slot->test->command.items);
    err(127, "%s", slot->test->command.items[0]);
}

static void start(Slot *slot, const Test *test, int timeout_seconds) {
    slot->test = test;
    slot->deadline = time(nullptr) + timeout_seconds;
    slot->timed_out = false;
    if (mkdir(slot->scratch, 0777) != 0)
        err(2, "%s", slot->scratch);
    fflush(stdout);
    slot->pid = fork();
    if (slot->pid < 0)
        err(2, "fork");
    if (slot->pid == 0)
        become_test(slot);
    setpgid(slot->pid, slot->pid); /* on both sides, so that the group exists whichever runs first */
}

/* Judges the slot's test and frees the slot, if the test has ended. */
static bool collect(Slot *slot, int counts[TEST_RESULTS]) {
    Outcome outcome = {.timed_out = slot->timed_out};
    if (waitpid(slot->pid, &outcome.status, WNOHANG) == 0) {
        slot->timed_out = time(nullptr) > slot->deadline;
        if (slot->timed_out)
            kill(-slot->pid, SIGKILL);
        return false;
    }
    kill(-slot->pid, SIGKILL);
    outcome.out = file_text(slot->out, &outcome.out_length);
    outcome.err = file_text(slot->err, nullptr);
    counts[test_judge(slot->test, &outcome)]++;
    remove_tree(slot->scratch);
    slot->test = nullptr;
    return true;
}

static Slots make_slots(const char *folder) {
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) != 0)
        err(2, "sched_getaffinity");
    Slots slots = {};
    for (int i = 0; i < CPU_COUNT(&cores); i++)
        ARRAY_PUSH(slots, (Slot){.out = alloc_printf("%s/%d.out", folder, i),
                                 .err = alloc_printf("%s/%d.err", folder, i),
                                 .scratch = alloc_printf("%s/%d", folder, i)});
    return slots;
}

[[noreturn]] static void abandon(Slots slots, const char *folder, int signal) {
    ARRAY_EACH(slot, slots) {
        if (slot->test) {
            kill(-slot->pid, SIGKILL);
            waitpid(slot->pid, nullptr, 0);
        }
    }
    remove_tree(folder);
    exit(128 + signal);
}

static sigset_t block_signals(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    sigaddset(&signals, SIGHUP);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    sigprocmask(SIG_BLOCK, &signals, nullptr);
    return signals;
}

void test_run_all(Tests tests, const char *scratch, int timeout_seconds, int counts[TEST_RESULTS]) {
    sigset_t signals = block_signals();
    char *folder = alloc_printf("%s/cbc-tests-XXXXXX", scratch);
    if (!mkdtemp(folder))
        err(2, "%s", folder);
    Slots slots = make_slots(folder);
    for (size_t started = 0, ended = 0; ended < tests.count;) {
        int signal = sigtimedwait(&signals, nullptr, &(struct timespec){.tv_sec = started > ended});
        if (signal > 0 && signal != SIGCHLD)
            abandon(slots, folder, signal);
        ARRAY_EACH(slot, slots) {
            ended += slot->test && collect(slot, counts);
            while (!slot->test && started < tests.count) {
                const Test *test = &tests.items[started++];
                if (test->defect) {
                    counts[test_judge(test, nullptr)]++;
                    ended++;
                } else {
                    start(slot, test, timeout_seconds);
                }
            }
        }
    }
    remove_tree(folder);
}
