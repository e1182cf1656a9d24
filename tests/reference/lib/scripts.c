/* Each word has a discipline that would keep it free of races, and now and then a thread slips. So the racy programs
 * are close to race-free ones. */
#include "scripts.h"

#include <assert.h>

#include "base/hash.h"

typedef enum {
    BY_MUTEX,
    BY_RWLOCK,
    BY_SEMAPHORE,
    BY_POST, /* the owner hands it over */
    BY_FLAG,
    BY_ATOMICS,
    BY_BYTES, /* each thread has two */
    BY_READING,
    DISCIPLINES
} Discipline;

typedef struct {
    Discipline discipline;
    unsigned object, owner, atomic_size;
} Rule;

static uint64_t seed;
static Rule rules[WORDS];
static unsigned threads, words, self, held;
static Action *next, *limit;

static unsigned below(unsigned bound) { return hash_draw(&seed, bound); }
static bool one_in(unsigned n) { return below(n) == 0; }

static Action *add(Verb verb, unsigned object) {
    assert(next < limit);
    *next = (Action){.verb = verb, .object = object};
    return next++;
}

static void skip_to_here(Action *test) { test->skip = next - test - 1; }

/* An access of 1, 2, 4 or 8 bytes is aligned, and a copy is not. It stays within `room` bytes from `start`. */
static void add_plain(unsigned word, bool writes, unsigned start, unsigned room) {
    bool is_copy = one_in(4);
    Action *access = add(is_copy ? (writes ? FILL : COPY_OUT) : (writes ? WRITE : READ), word);
    do
        access->size = is_copy ? 1 + below(room) : 1U << below(4);
    while (access->size > room);
    access->offset = start + (is_copy ? below(room - access->size + 1) : access->size * below(room / access->size));
}

static void add_atomic(unsigned word, unsigned size) {
    Action *access = add(LOAD + below(4), word);
    access->size = size;
    access->offset = size < 8 && one_in(4) ? size : 0;
}

static void add_block(unsigned depth);

static void add_body(unsigned word, bool may_write, unsigned depth) {
    add_plain(word, may_write && !one_in(3), 0, 8);
    if (depth < 2 && one_in(3))
        add_block(depth + 1);
    if (one_in(3))
        add_plain(word, may_write && one_in(2), 0, 8);
}

/* A body between two actions. A thread that holds the lock already only goes on to the body. */
static void add_guarded(Verb take, Verb try, Verb give, unsigned object, unsigned word, unsigned depth) {
    unsigned before = held, lock = 1U << ((give == UNLOCK ? 0 : give == POST ? 1 : 2) * OBJECTS + object);
    if (held & lock) {
        add_plain(word, false, 0, 8);
        return;
    }
    held |= lock;
    Action *test = add(one_in(3) ? try : take, object);
    add_body(word, take != READ_LOCK || one_in(12), depth);
    add(give, object);
    skip_to_here(test);
    held = before;
}

static void add_hand_over(Rule rule, unsigned word, unsigned depth) {
    bool by_flag = rule.discipline == BY_FLAG;
    if (self == rule.owner) {
        add_body(word, true, depth);
        add(by_flag ? RAISE : POST, rule.object);
        return;
    }
    Action *test = add(one_in(2) ? (by_flag ? IF_RAISED : TRY_WAIT) : (by_flag ? SPIN : WAIT), rule.object);
    add_body(word, !by_flag || threads == 2, depth);
    if (!by_flag && !one_in(4))
        add(POST, rule.object);
    skip_to_here(test);
}

static Rule draw_rule(void) {
    Rule rule = {.discipline = one_in(4) ? BY_MUTEX : below(DISCIPLINES)};
    rule.object = rule.discipline == BY_SEMAPHORE ? 1 : rule.discipline == BY_POST ? 0 : below(OBJECTS);
    rule.owner = below(threads);
    rule.atomic_size = 1U << below(4);
    return rule;
}

static void add_block(unsigned depth) {
    unsigned word = below(words);
    Rule rule = one_in(10) ? draw_rule() : rules[word];
    Action *branch = one_in(5) ? add(IF_ODD, 0) : 0;
    switch (rule.discipline) {
    case BY_MUTEX: add_guarded(LOCK, TRY_LOCK, UNLOCK, rule.object, word, depth); break;
    case BY_SEMAPHORE: add_guarded(WAIT, TRY_WAIT, POST, rule.object, word, depth); break;
    case BY_RWLOCK:
        if (one_in(2))
            add_guarded(READ_LOCK, TRY_READ_LOCK, RW_UNLOCK, rule.object, word, depth);
        else
            add_guarded(WRITE_LOCK, TRY_WRITE_LOCK, RW_UNLOCK, rule.object, word, depth);
        break;
    case BY_POST:
    case BY_FLAG: add_hand_over(rule, word, depth); break;
    case BY_ATOMICS: add_atomic(word, rules[word].atomic_size); break;
    case BY_BYTES: add_plain(word, !one_in(3), 2 * self, 2); break;
    default: add_plain(word, false, 0, 8); break;
    }
    if (branch)
        skip_to_here(branch);
}

static void sometimes_write(unsigned n) {
    if (one_in(n))
        add_plain(below(words), true, 0, 8);
}

static void add_script(const unsigned *parents) {
    sometimes_write(self ? 30 : 2);
    for (unsigned child = self + 1; child < threads; child++)
        if (parents[child] == self) {
            add(CREATE, child);
            sometimes_write(30);
        }
    for (unsigned blocks = (self || threads < MAX_THREADS) + (threads < MAX_THREADS && one_in(2)); blocks--;)
        add_block(0);
    for (unsigned child = self + 1; child < threads; child++)
        if (parents[child] == self) {
            add(JOIN, child);
            sometimes_write(8);
        }
    add(END, 0);
}

void scripts_draw(Scripts *scripts, uint64_t number) {
    seed = hash_word(number);
    threads = 2 + below(MAX_THREADS - 1);
    words = 1 + below(WORDS);
    unsigned parents[MAX_THREADS] = {};
    for (unsigned child = 2; child < threads; child++)
        parents[child] = one_in(3) ? below(child) : 0;
    for (unsigned word = 0; word < WORDS; word++)
        rules[word] = draw_rule();
    scripts->threads = (int)threads;
    scripts->permits[0] = 0;
    scripts->permits[1] = one_in(8) ? 2 : 1;
    for (self = 0; self < threads; self++) {
        next = scripts->of[self];
        limit = next + MAX_ACTIONS;
        add_script(parents);
    }
    scripts->first_place = below(WORDS);
}
