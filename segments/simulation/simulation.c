#include "simulation/simulation.h"

#include <signal.h>
#include <stdatomic.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/basics.h"
#include "base/hash.h"
#include "base/pages.h"
#include "report/progress.h"
#include "simulation/random_run.h"
#include "tableau/attempt.h"
#include "tableau/crew.h"
#include "tableau/limits.h"

enum {
    SHORTEST_RUN = 1 << 6,
    LONGEST_RUN = 1 << 20, /* unless --max-depth says otherwise */
    SHIFT_STEPS = 1 << 18, /* after which a worker is replaced */
    SEED_BITS = 24,        /* of a seed from the clock, which the user may have to type */
};

/* What the workers share. */
typedef struct {
    _Atomic uint64_t next, first_failed;
    _Atomic uint64_t runs, steps, longest;
    const char *_Atomic stop; /* a worker's limits_reason */
} Board;

static const Options *options;
static uint64_t seed;
static Board *board;
static pid_t workers[CREW_LIMIT];
static int worker_count;

/* Runs twice as long are half as frequent, so each length gets an equal share of the time. */
static RunPlan plan_of(uint64_t number) {
    size_t length = (size_t)SHORTEST_RUN << __builtin_ctzll(number + 1);
    return (RunPlan){hash_word(hash_word(seed) + number),
                     least(length, options->max_depth < 0 ? LONGEST_RUN : (size_t)options->max_depth),
                     options->no_deadlock};
}

static void work_a_shift(void) {
    for (uint64_t steps = 0, number; steps < SHIFT_STEPS && (number = board->next++) < board->first_failed;) {
        RunResult result = random_run(plan_of(number));
        steps += result.steps + 1;
        board->runs++;
        board->steps += result.steps;
        for (uint64_t longest = board->longest; longest < result.steps;)
            atomic_compare_exchange_strong(&board->longest, &longest, result.steps);
        for (uint64_t first = board->first_failed; result.failed && number < first;)
            atomic_compare_exchange_strong(&board->first_failed, &first, number);
        limits_poll();
    }
}

static pid_t start_worker(void) {
    pid_t parent = getpid(), worker = fork();
    if (worker < 0)
        limits_stop("a worker cannot be started");
    if (worker)
        return worker;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    machine_start_clock();
    limits_share_memory(worker_count);
    if (getppid() == parent && attempt_run(work_a_shift) == ATTEMPT_STOPPED)
        board->stop = limits_reason();
    _exit(0);
}

/* Collects a worker that has ended, and starts another if any run is left. Returns whether the place is filled. */
static bool tend(pid_t *worker) {
    int status = 0;
    if (*worker && waitpid(*worker, &status, WNOHANG) == 0)
        return true;
    *worker = 0;
    if (status || board->stop)
        limits_stop(status ? "a worker died" : board->stop);
    if (board->next < board->first_failed)
        *worker = start_worker();
    return *worker;
}

static void supervise(void) {
    for (int busy = worker_count; busy; limits_poll()) {
        busy = 0;
        for (int w = 0; w < worker_count; w++)
            busy += tend(&workers[w]);
        if (progress_is_due(limits_seconds()))
            progress_show_runs(limits_seconds(), board->runs, board->steps);
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, nullptr);
    }
}

static void dismiss_workers(void) {
    for (pid_t *worker = workers; worker < workers + CREW_LIMIT; worker++)
        if (*worker && kill(*worker, SIGKILL) == 0)
            waitpid(*worker, nullptr, 0);
}

void simulate(const Options *given, Report *report) {
    options = given;
    seed = options->seed < 0 ? hash_word(hash_seed_from_clock()) >> (64 - SEED_BITS) : (uint64_t)options->seed;
    board = pages_share(sizeof *board);
    board->first_failed = UINT64_MAX;
    worker_count = crew_open(options->workers);
    attempt_run(supervise);
    dismiss_workers();
    progress_clear();
    report->simulation = (Simulation){true, seed, board->runs};
    report->figures = (Figures){.transitions = board->steps, .depth = board->longest};
    if (board->first_failed == UINT64_MAX) {
        report->incomplete = alloc_printf("only random runs were made, until %s", limits_reason());
        return;
    }
    limits_close();
    if (!random_run_recorded(plan_of(board->first_failed)).failed)
        report->error = "the program does not repeat itself: a random run failed only once";
}
