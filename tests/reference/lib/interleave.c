/* interleave.c: decides the scripts of a seed by trying every interleaving of their actions, plain ones included.
 *
 *     interleave SEED       prints `race`, or else `deadlock` and each `outcome N` that some run has, a line each
 *     interleave show SEED  prints the scripts
 *
 * Races are found as C11 defines them, from happens-before, which vector clocks keep. Nothing of the machine is used.
 *
 * POSIX lets a try that fails order nothing, but cbc orders it after whoever took the lock or the permit. So does this
 * search, and it prints `ordered by a failure` if that alone has kept the program free of races. */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/intern.h"
#include "scripts.h"

typedef struct {
    uint8_t of[MAX_THREADS];
} Clock;

typedef struct {
    Clock accesses[2][2]; /* each thread's last, by whether it is atomic and whether it writes */
    Clock released;       /* by the atomic write that a load from here would read */
} Shadow;

/* A mutex is a read-write lock with no readers. */
typedef struct {
    Clock released, released_by_readers, taken;
    uint8_t has_writer, count; /* of readers or permits, or whether a flag is raised */
} Object;

typedef struct {
    Clock clock;
    uint8_t is_created, next, value;
} Thread;

/* It is all bytes, and so has no padding. */
typedef struct {
    Thread threads[MAX_THREADS];
    Object mutexes[OBJECTS], rwlocks[OBJECTS], semaphores[OBJECTS], flags[OBJECTS];
    uint8_t memory[WORDS][8];
    Shadow shadows[WORDS][8];
} World;

typedef struct {
    bool race, deadlock, outcomes[OUTCOMES];
} Findings;

static Scripts scripts;
static bool failures_order;
static Findings found;
static InternTable seen;

static void merge(Clock *clock, Clock other) {
    for (int thread = 0; thread < MAX_THREADS; thread++)
        if (other.of[thread] > clock->of[thread])
            clock->of[thread] = other.of[thread];
}

static bool precedes(Clock earlier, Clock later) {
    merge(&earlier, later);
    return memcmp(&earlier, &later, sizeof later) == 0;
}

static void note_access(Shadow *shadow, int self, Clock now, bool is_atomic, bool writes) {
    for (int was_atomic = 0; was_atomic < 2; was_atomic++)
        for (int wrote = 0; wrote < 2; wrote++)
            if ((writes || wrote) && !(is_atomic && was_atomic) && !precedes(shadow->accesses[was_atomic][wrote], now))
                found.race = true;
    shadow->accesses[is_atomic][writes].of[self] = now.of[self];
    if (writes)
        shadow->released = is_atomic ? now : (Clock){};
}

static void access_word(World *world, int self, const Action *action) {
    Thread *thread = &world->threads[self];
    uint8_t *bytes = world->memory[action->object] + action->offset;
    Shadow *shadows = world->shadows[action->object] + action->offset;
    Verb verb = action->verb;
    bool is_atomic = verb >= LOAD, reads = verb != WRITE && verb != FILL && verb != STORE;
    uint64_t old = 0;
    if (reads)
        memcpy(&old, bytes, action->size);
    bool writes = !reads || verb == ADD || (verb == SWAP_IF_ZERO && !old);
    uint64_t fresh = verb == ADD ? old + 1 : scripts_pattern(thread->value);
    if (writes)
        memcpy(bytes, &fresh, action->size);
    if (is_atomic && reads)
        merge(&thread->clock, shadows->released);
    for (int i = 0; i < action->size; i++)
        note_access(&shadows[i], self, thread->clock, is_atomic, writes);
    thread->value = scripts_absorb(thread->value, old);
}

/* Orders an attempt to take an object, and returns whether it succeeds. */
static bool attempt(Object *object, Clock *clock, bool is_free) {
    if (is_free) {
        merge(clock, object->released);
        merge(&object->taken, *clock);
    } else if (failures_order) {
        merge(clock, object->taken);
    }
    return is_free;
}

static bool lock_to_write(Object *lock, Clock *clock) {
    if (!attempt(lock, clock, !lock->has_writer && !lock->count))
        return false;
    merge(clock, lock->released_by_readers);
    lock->has_writer = true;
    return true;
}

static bool lock_to_read(Object *lock, Clock *clock) {
    return attempt(lock, clock, !lock->has_writer) && ++lock->count;
}

static bool take_permit(Object *semaphore, Clock *clock) {
    bool taken = attempt(semaphore, clock, semaphore->count);
    semaphore->count -= taken;
    return taken;
}

static void unlock(Object *lock, Clock clock) {
    merge(lock->has_writer ? &lock->released : &lock->released_by_readers, clock);
    lock->count -= !lock->has_writer;
    lock->has_writer = false;
}

static bool has_ended(const World *world, int thread) {
    return scripts.of[thread][world->threads[thread].next].verb == END;
}

/* Returns whether the action succeeds. */
static bool synchronise(World *world, Thread *thread, const Action *action) {
    Clock *clock = &thread->clock;
    int i = action->object;
    switch (action->verb) {
    case IF_ODD: return thread->value % 2;
    case IF_RAISED:
    case SPIN: merge(clock, world->flags[i].released); return world->flags[i].count;
    case RAISE: world->flags[i] = (Object){.released = *clock, .count = 1}; return true;
    case TRY_LOCK:
    case LOCK: return lock_to_write(&world->mutexes[i], clock);
    case UNLOCK: unlock(&world->mutexes[i], *clock); return true;
    case TRY_READ_LOCK:
    case READ_LOCK: return lock_to_read(&world->rwlocks[i], clock);
    case TRY_WRITE_LOCK:
    case WRITE_LOCK: return lock_to_write(&world->rwlocks[i], clock);
    case RW_UNLOCK: unlock(&world->rwlocks[i], *clock); return true;
    case TRY_WAIT:
    case WAIT: return take_permit(&world->semaphores[i], clock);
    case POST: merge(&world->semaphores[i].released, *clock); return ++world->semaphores[i].count;
    case CREATE: world->threads[i] = (Thread){.clock = *clock, .is_created = true, .value = i}; return true;
    default: merge(clock, world->threads[i].clock); return has_ended(world, i);
    }
}

/* Returns false if the thread must wait. */
static bool act(World *world, int self, const Action *action) {
    Thread *thread = &world->threads[self];
    thread->clock.of[self] = ++thread->next;
    if (action->verb < IF_ODD) {
        access_word(world, self, action);
        return true;
    }
    bool succeeds = synchronise(world, thread, action);
    if (action->verb < RAISE) {
        thread->next += succeeds ? 0 : action->skip;
        return true;
    }
    thread->value = scripts_absorb(thread->value, action->verb == JOIN ? world->threads[action->object].value : 0);
    return succeeds;
}

static int outcome_of(const World *world) {
    uint8_t value = world->threads[0].value;
    for (int word = 0; word < WORDS; word++) {
        uint64_t whole;
        memcpy(&whole, world->memory[word], sizeof whole);
        value = scripts_absorb(value, whole);
    }
    return value % OUTCOMES;
}

static void explore(const World *world) {
    size_t known = seen.strings.count;
    if (found.race || intern(&seen, world, sizeof *world) <= known)
        return;
    bool is_stuck = true;
    for (int self = 0; self < MAX_THREADS; self++) {
        if (!world->threads[self].is_created || has_ended(world, self))
            continue;
        const Action *action = &scripts.of[self][world->threads[self].next];
        World next = *world;
        bool moves = act(&next, self, action);
        if (moves)
            explore(&next);
        is_stuck &= !moves && action->verb != SPIN;
    }
    if (has_ended(world, 0))
        found.outcomes[outcome_of(world)] = true;
    else
        found.deadlock |= is_stuck;
}

static Findings decide(bool with_failures) {
    World first = {.threads[0].is_created = true};
    for (int i = 0; i < OBJECTS; i++)
        first.semaphores[i].count = scripts.permits[i];
    failures_order = with_failures;
    found = (Findings){};
    explore(&first);
    intern_free(&seen);
    seen = (InternTable){};
    return found;
}

#define AS_NAME(verb) #verb,

static void show(void) {
    static const char *const names[] = {VERBS(AS_NAME)};
    printf("permits %u and %u, first place %u\n", scripts.permits[0], scripts.permits[1], scripts.first_place);
    for (int thread = 0; thread < scripts.threads; thread++) {
        printf("thread %d\n", thread);
        for (const Action *action = scripts.of[thread]; action->verb != END; action++) {
            printf("    %s %d", names[action->verb], action->object);
            if (action->verb < IF_ODD)
                printf(", %d bytes at %d", action->size, action->offset);
            else if (action->verb < RAISE)
                printf(", or skip %d", action->skip);
            putchar('\n');
        }
    }
}

int main(int argc, char **argv) {
    if (argc < 2)
        errx(2, "usage: interleave [show] SEED");
    scripts_draw(&scripts, strtoull(argv[argc - 1], nullptr, 10));
    if (argc > 2) {
        show();
        return 0;
    }
    Findings findings = decide(true);
    if (findings.race)
        return puts("race") == EOF;
    if (findings.deadlock)
        puts("deadlock");
    for (int outcome = 0; outcome < WRONG_OUTCOMES; outcome++)
        if (findings.outcomes[outcome])
            printf("outcome %d\n", outcome);
    if (decide(false).race)
        puts("ordered by a failure");
    return 0;
}
