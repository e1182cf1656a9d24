#include "cbc/command/process.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cbc/command/failure.h"
#include "cbc/command/files.h"
#include "cbc/command/scratch.h"

typedef struct {
    pid_t pid; /* also its process group, which the compiler's own children share */
    const char *failure;
    const char *log; /* null if it prints directly */
} Job;

static ARRAY(Job) jobs;
static size_t core_count;
static bool capturing;
static sigset_t held, inherited;

static bool is_ignored(int signal_number) {
    struct sigaction action;
    sigaction(signal_number, nullptr, &action);
    return action.sa_handler == SIG_IGN;
}

void process_prepare(bool capture) {
    static const int endings[] = {SIGHUP, SIGQUIT, SIGPIPE, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ};
    sigemptyset(&held);
    sigaddset(&held, SIGCHLD);
    sigaddset(&held, SIGINT);
    sigaddset(&held, SIGTERM);
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (!is_ignored(endings[i]))
            sigaddset(&held, endings[i]);
    signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &held, &inherited);
    cpu_set_t cores;
    core_count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
    capturing = capture;
}

void process_release_signals(void) { sigprocmask(SIG_SETMASK, &inherited, nullptr); }

/* The child gets the given signal when this process dies. */
static pid_t fork_bound(int signal_number) {
    pid_t parent = getpid(), child = fork();
    if (child < 0)
        fail("cannot start a process: %s", strerror(errno));
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, signal_number);
        if (getppid() != parent)
            _exit(2);
        process_release_signals();
    }
    return child;
}

/* The first line of a log that names an error, or else all of it. */
static const char *first_error(char *log) {
    char *line = strstr(log, "error: ");
    char *undefined = strstr(log, "undefined reference");
    if (undefined && (!line || undefined < line))
        line = undefined;
    if (!line)
        return log;
    *strchrnul(line, '\n') = '\0';
    char *before = strrchr(log, '\n');
    return before ? before + 1 : log;
}

static void conclude(Job job, int status) {
    char *log = job.log ? file_read(job.log, nullptr) : nullptr;
    if (log)
        fputs(log, stderr);
    if (WIFSIGNALED(status))
        fail("%s: %s", job.failure, strsignal(WTERMSIG(status)));
    if (WEXITSTATUS(status))
        fail_quietly(log && *log ? alloc_printf("%s: %s", job.failure, first_error(log)) : job.failure);
    free(log);
}

static void finish_one_job(void) {
    for (;;) {
        for (size_t i = 0; i < jobs.count; i++) {
            Job job = jobs.items[i];
            int status;
            if (waitpid(job.pid, &status, WNOHANG) == job.pid) {
                jobs.items[i] = jobs.items[--jobs.count];
                conclude(job, status);
                return;
            }
        }
        int signal_number = sigwaitinfo(&held, nullptr);
        if (signal_number > 0 && signal_number != SIGCHLD)
            fail_by_signal(signal_number);
    }
}

bool process_fork_job(const char *failure) {
    if (jobs.count == core_count)
        finish_one_job();
    Job job = {.failure = failure, .log = capturing ? scratch_path("log") : nullptr};
    FILE *log = job.log ? file_create(job.log) : nullptr;
    job.pid = fork_bound(SIGTERM);
    setpgid(job.pid, 0); /* in both processes, so that it holds whichever runs first */
    if (job.pid == 0) {
        signal(SIGTTOU, SIG_IGN); /* it is out of the terminal's foreground, but may still print there */
        setenv("TMPDIR", scratch_folder(), 1);
        if (log) {
            dup2(fileno(log), STDOUT_FILENO);
            dup2(fileno(log), STDERR_FILENO);
        }
        return true;
    }
    if (log)
        fclose(log);
    ARRAY_PUSH(jobs, job);
    return false;
}

void process_exec(Words command) {
    ARRAY_PUSH(command, nullptr);
    execvp(command.items[0], (char *const *)command.items);
    fail("cannot run the compiler '%s' (CBC_CC picks it): %s", command.items[0], strerror(errno));
}

void process_start_job(Words command, const char *failure) {
    if (process_fork_job(failure))
        process_exec(command);
    free(command.items);
}

void process_finish_jobs(void) {
    while (jobs.count)
        finish_one_job();
}

void process_stop_all(void) {
    for (; jobs.count; jobs.count--) {
        pid_t pid = jobs.items[jobs.count - 1].pid;
        kill(-pid, SIGTERM);
        waitpid(pid, nullptr, 0);
    }
}

static int open_and_remove(const char *path) {
    int executable = open(path, O_RDONLY | O_CLOEXEC);
    if (executable < 0)
        fail("the compiler left no executable: %s", strerror(errno));
    scratch_remove();
    return executable;
}

/* Returns only if it cannot. */
static void execute(int executable, Words arguments) {
    ARRAY_PUSH(arguments, nullptr);
    fexecve(executable, (char *const *)arguments.items, environ);
}

[[noreturn]] static void fail_to_execute(int error) {
    fail("cannot run the program that was built in TMPDIR: %s", strerror(error));
}

void process_become(const char *path, Words arguments) {
    int executable = open_and_remove(path);
    process_release_signals();
    execute(executable, arguments);
    fail_to_execute(errno);
}

/* A failure to execute comes back through a pipe, since it is this process that must report it. */
static pid_t start_program(int executable, Words arguments) {
    int channel[2], error;
    if (pipe2(channel, O_CLOEXEC) != 0)
        fail_to_execute(errno);
    pid_t child = fork_bound(SIGKILL);
    if (child == 0) {
        execute(executable, arguments);
        error = errno;
        _exit(write(channel[1], &error, sizeof error) < 0 ? 2 : 0);
    }
    close(channel[1]);
    if (read(channel[0], &error, sizeof error) > 0)
        fail_to_execute(error);
    close(channel[0]);
    return child;
}

int process_supervise(const char *path, Words arguments) {
    pid_t child = start_program(open_and_remove(path), arguments);
    int status;
    while (waitpid(child, &status, WNOHANG) != child) {
        siginfo_t signal_info;
        int signal_number = sigwaitinfo(&held, &signal_info);
        /* Ctrl-C has reached the child already. */
        if (signal_number > 0 && signal_number != SIGCHLD &&
            !(signal_number == SIGINT && signal_info.si_code == SI_KERNEL))
            kill(child, signal_number);
    }
    return status;
}
