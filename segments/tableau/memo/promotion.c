#include "tableau/memo/promotion.h"

#include <math.h>
#include <string.h>

#include "machine/inspection.h"
#include "tableau/circuits/netlist.h"
#include "tableau/graph/reduction.h"
#include "tableau/lifting/lift.h"

enum {
    SMALLEST_BATCH = LANES / 8,
    FIRST_PRICE = 1 << 19, /* cycles, as are the next two */
    FIRST_BUDGET = 1 << 21,
    MAX_BUDGET = 1 << 27,
    EAGER_RUNS = 200,   /* of circuits, after which tests too leave to the tries */
    EAGER_BATCH = 16,   /* any batch of fewer states than this */
    EAGERNESS = 8,      /* how many times sooner tests lift anew */
    MAX_ROOM = 1 << 23, /* bytes of working space, for each worker */
    MAX_TRIALS = 6,     /* after which the intervals between them no longer double */
};

typedef struct {
    Circuit *circuit;        /* the latest, in use or not */
    Expense spent;           /* since the last decision */
    uint64_t price;          /* of a lift; it doubles when one brings nothing new */
    uint64_t trial_interval; /* cycles that the circuit runs for, before the next trial */
    unsigned trials;
    double trie_rate, circuit_rate; /* cycles for a state, when each was last in use */
} Standing;

const Circuit *promotion_circuits[ACTOR_COUNT];
size_t promotion_batch;

static Standing standings[ACTOR_COUNT];
static size_t eager_runs;
static bool is_eager, any_lifted, began_trial;

static void drop(Actor actor) {
    circuit_free(standings[actor].circuit);
    promotion_circuits[actor] = standings[actor].circuit = nullptr;
    standings[actor].spent = (Expense){};
}

void promotion_clear(void) {
    for (Actor actor = 0; any_lifted && actor < ACTOR_COUNT; actor++) {
        drop(actor);
        standings[actor] = (Standing){};
    }
    any_lifted = false;
}

void promotion_open(bool eager) {
    is_eager = eager;
    eager_runs = 0;
    promotion_batch = eager ? 1 : SMALLEST_BATCH;
}

/* A value that is new to a dictionary may change nothing but the contents of a table. */
static bool is_like(const Circuit *a, const Circuit *b) {
    size_t words = b->tables.words.count;
    return a && a->cycles == b->cycles && a->tables.words.count == words &&
           (!words || memcmp(a->tables.words.items, b->tables.words.items, words * sizeof(Word)) == 0);
}

/* A lift may take a little more than the trie has. If that is not enough, its gates so far show what the trie must cost
 * before a longer one is worth trying. Returns whether there is a circuit that differs from the last. */
static bool renew(Actor actor) {
    Standing *standing = &standings[actor];
    size_t budget = least(standing->price * 3 / 2 + FIRST_BUDGET * (size_t)(is_eager ? EAGERNESS : 1), MAX_BUDGET);
    Circuit *fresh = lift(actor, budget);
    bool is_whole = netlist_effort <= budget && fresh->room <= MAX_ROOM, is_news = !is_like(standing->circuit, fresh);
    standing->price = is_whole && is_news ? netlist_effort / (is_eager ? EAGERNESS : 1)
                                          : 2 * (netlist_effort > standing->price ? netlist_effort : standing->price);
    if (is_news)
        standing->circuit_rate = is_whole || budget < MAX_BUDGET ? (double)fresh->cycles / LANES : INFINITY;
    drop(actor);
    if (is_whole)
        standing->circuit = fresh;
    else
        circuit_free(fresh);
    any_lifted = true;
    return is_whole && is_news;
}

static bool is_outdated(const Circuit *circuit, size_t widenings_seen) {
    for (size_t i = widenings_seen; circuit && i < packing.widened.count; i++)
        ARRAY_EACH(cell, circuit->cells)
            if (*cell == packing.widened.items[i])
                return true;
    return false;
}

/* A circuit that has paid for itself is replaced at once. */
void promotion_refresh(size_t widenings_seen) {
    if (any_lifted && !inspection_applies())
        promotion_clear();
    for (Actor actor = 0; any_lifted && widenings_seen < packing.widened.count && actor < ACTOR_COUNT; actor++) {
        Standing *standing = &standings[actor];
        if (!is_outdated(standing->circuit, widenings_seen))
            continue;
        bool has_paid =
            promotion_circuits[actor] && (double)standing->spent.states * standing->trie_rate > (double)standing->price;
        drop(actor);
        if (has_paid) {
            renew(actor);
            promotion_circuits[actor] = standing->circuit;
        }
    }
}

static double rate_of(Expense expense) {
    return (double)(expense.in_circuit + expense.in_trie) / (double)expense.states;
}

static void judge_trie(Actor actor) {
    Standing *standing = &standings[actor];
    double rate = standing->trie_rate = rate_of(standing->spent);
    standing->trial_interval = standing->spent.in_trie << least(standing->trials++, MAX_TRIALS);
    if (!standing->circuit && (rate > standing->circuit_rate || is_eager))
        renew(actor);
    if (rate > standing->circuit_rate || is_eager)
        promotion_circuits[actor] = standing->circuit;
}

/* A circuit that is lifted anew and doubts as much as ever goes to trial too. */
static void judge_circuit(Actor actor, uint64_t price) {
    Standing *standing = &standings[actor];
    standing->circuit_rate = rate_of(standing->spent);
    bool has_improved = standing->spent.in_trie > price && renew(actor);
    promotion_circuits[actor] = has_improved || is_eager ? standing->circuit : nullptr;
    began_trial |= !promotion_circuits[actor];
}

bool promotion_began_trial(void) {
    bool began = began_trial;
    began_trial = false;
    return began;
}

void promotion_charge(Actor actor, Expense expense) {
    Standing *standing = &standings[actor];
    if (!promotion_circuits[actor] != !expense.in_circuit) /* another worker's share has changed the choice */
        return;
    if (is_eager && expense.in_circuit && ++eager_runs == EAGER_RUNS)
        promotion_batch = EAGER_BATCH;
    Expense *spent = &standing->spent;
    *spent = (Expense){spent->states + expense.states, spent->in_circuit + expense.in_circuit,
                       spent->in_trie + expense.in_trie};
    uint64_t price = standing->price ? standing->price : is_eager ? 0 : FIRST_PRICE;
    if ((spent->in_trie <= price && spent->in_circuit <= standing->trial_interval) ||
        reduction_state == REDUCTION_LEARNING || !inspection_applies())
        return;
    if (promotion_circuits[actor])
        judge_circuit(actor, price);
    else
        judge_trie(actor);
    *spent = (Expense){};
}
