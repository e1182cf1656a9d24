#include "tableau/crew.h"

#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <signal.h>

#include "tableau/attempt.h"
#include "tableau/limits.h"

enum { SPINS = 200000 }; /* tries before a worker sleeps, if each has a core to itself */

typedef struct {
    alignas(128) sem_t start;
    alignas(128) sem_t done;
    AttemptEnd end;
} Member;

static Member members[CREW_LIMIT];
static cpu_set_t allowed;
static int size, started = 1, spins;
static void (*current_job)(int worker);
static thread_local int self;

int crew_open(int wanted) {
    int cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : CREW_LIMIT;
    size = wanted ? wanted : cores;
    if (size > CREW_LIMIT)
        size = CREW_LIMIT;
    spins = size <= cores ? SPINS : 0;
    return size;
}

/* Jobs are microseconds apart, and waking a sleeper takes longer than that. */
static void await(sem_t *semaphore) {
    for (int spin = 0; spin < spins; spin++)
        if (sem_trywait(semaphore) == 0)
            return;
    while (sem_wait(semaphore) != 0)
        continue;
}

void crew_await_turn(Turn *turn) {
    while (turn->is_taken || !crew_take_turn(turn))
        sched_yield();
}

static void do_job(void) { current_job(self); }

static void *serve(void *place) {
    Member *member = place;
    self = (int)(member - members);
    for (;;) {
        await(&member->start);
        member->end = attempt_run(do_job);
        sem_post(&member->done);
    }
    return nullptr;
}

/* A new thread may otherwise share its creator's core for milliseconds. */
static void send_away(pthread_t thread) {
    cpu_set_t others = allowed;
    CPU_CLR(sched_getcpu(), &others);
    pthread_setaffinity_np(thread, sizeof others, &others);
    pthread_setaffinity_np(thread, sizeof allowed, &allowed);
}

/* Signals are for the thread that runs the machine. */
static void start_threads(void) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    for (pthread_t thread; started < size; started++) {
        sem_init(&members[started].start, false, 0);
        sem_init(&members[started].done, false, 0);
        if (pthread_create(&thread, nullptr, serve, &members[started]) != 0)
            break;
        send_away(thread);
    }
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
    if (started < size)
        limits_stop("a worker cannot be started");
}

void crew_run(void (*job)(int worker)) {
    if (started < size)
        start_threads();
    current_job = job;
    for (int worker = 1; worker < size; worker++)
        sem_post(&members[worker].start);
    AttemptEnd end = attempt_run(do_job);
    for (int worker = 1; worker < size; worker++) {
        await(&members[worker].done);
        if (end == ATTEMPT_RETURNED)
            end = members[worker].end;
    }
    if (end != ATTEMPT_RETURNED)
        attempt_end(end);
}
