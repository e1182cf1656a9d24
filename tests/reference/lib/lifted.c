/* lifted.c: a main that takes the place of the tableau's, and compares the circuit of a program's one task with its
 * steps as they are run, in every state. It aborts if they differ. Otherwise it prints in how many states no step
 * fails, and in how many the circuit had no doubt. */
#include <err.h>
#include <stdio.h>

#include "tableau/attempt.h"
#include "tableau/circuits/netlist.h"
#include "tableau/graph/reduction.h"
#include "tableau/graph/starts.h"
#include "tableau/lifting/lift.h"
#include "tableau/limits.h"
#include "tableau/memo/self_check.h"

enum { WIDTH = 5, SMALL_BATCH = 50 };

static InternTable known;
static ARRAY(Word) states;
static size_t sound, answered;

static void add_state(const Word *state) {
    if (intern(&known, state, WIDTH * sizeof *state) > states.count / WIDTH)
        for (size_t word = 0; word < WIDTH; word++)
            ARRAY_PUSH(states, state[word]);
}

static Batch batch_at(size_t first, size_t most) {
    return (Batch){states.items + first * WIDTH, least(states.count / WIDTH - first, most)};
}

/* The edges last until the next call. */
static const Edges *compare(const Circuit *circuit, Actor actor, Batch batch) {
    static Edges edges;
    static Bench bench;
    edges_clear(&edges);
    bench_set(&bench, batch, 0);
    Lanes doubted;
    circuit_run(circuit, &bench, &edges, &doubted);
    for (uint32_t lane = 0; lane < batch.count; lane++) {
        size_t failures = edges.failures.count;
        bool is_doubted = doubted.blocks[lane / WORD_BITS] >> lane % WORD_BITS & 1;
        if (is_doubted)
            memo_run(batch, lane, (Label)actor, &edges);
        sound += edges.failures.count == failures;
        answered += !is_doubted;
    }
    self_check_memo(batch, &(Actors){&actor, 1, 1}, &edges);
    return &edges;
}

/* While the states are being found, a circuit is kept for as long as it may be, so it meets values that are new to it.
 */
static void find_states(Actor task) {
    Circuit *circuit = nullptr;
    Batch batch;
    for (size_t first = 0, bits = 0; (batch = batch_at(first, SMALL_BATCH)).count; first += batch.count) {
        if (!circuit || bits != packing.bits) {
            circuit_free(circuit);
            circuit = lift(task, SIZE_MAX);
            bits = packing.bits;
        }
        const Edges *edges = compare(circuit, task, batch);
        for (size_t e = 0; e < edges->count; e++)
            add_state(edges_target(edges, e));
    }
    circuit_free(circuit);
}

static void compare_all(void) {
    starts_open(true);
    reduction_open(false);
    packing_arrange(WIDTH);
    add_state((Word[WIDTH]){});
    find_states(0);
    sound = answered = 0;
    Circuit *circuit = lift(0, SIZE_MAX);
    for (size_t first = 0; first < states.count / WIDTH; first += LANES)
        compare(circuit, 0, batch_at(first, LANES));
    circuit_free(circuit);
}

int main(int argc, char **argv) {
    limits_open(&(Options){});
    labels_open();
    machine_start(argc, argv);
    if (attempt_run(compare_all) != ATTEMPT_RETURNED)
        errx(2, "the states do not fit");
    printf("%zu %zu\n", sound, answered);
    return 0;
}
