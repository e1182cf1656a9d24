#include "tableau/round.h"

#include <stdatomic.h>
#include <string.h>

#include "ltl/cycles/graph.h"
#include "tableau/crew.h"
#include "tableau/store/tree.h"

enum { MAX_BACKLOG = 512 }; /* steps, states and keys that a worker leaves for a pause */

typedef struct {
    alignas(128) _Atomic size_t next; /* the first state of its part that nobody has taken */
    size_t end;
    alignas(128) Forest forest;
    Product product;
    Share share;
    Haul haul;
    Keys seeds;
    ARRAY(Word) strangers; /* whole targets with a node that is not in the tree */
} Worker;

static Worker workers[CREW_LIMIT];
static Share *shares[CREW_LIMIT];

/* The round. */
static Frontier *shared_frontier;
static Store *shared_store;
static Turn queueing;
static atomic_bool is_pausing;
static Keys round_keys;
static Stretch stretch;
static int crew_size;

static void hand_back(Returns *returns, size_t index) {
    ARRAY_PUSH(returns->keys, round_keys.items[index]);
    ARRAY_PUSH(returns->positions, stretch.first + index);
}

static void hand_back_missed(Share *share, const Misses *missed, Stretch batch, const bool *unsettled) {
    uint32_t places[ROUND_BATCH] = {}; /* from 1 */
    ARRAY_EACH(miss, *missed) {
        if (unsettled[miss->source])
            continue;
        if (!places[miss->source]) {
            hand_back(&share->incomplete, batch.first + miss->source);
            places[miss->source] = (uint32_t)share->incomplete.keys.count;
        }
        ARRAY_PUSH(share->missed, (Miss){places[miss->source] - 1, miss->link});
    }
}

static void hand_back_unsettled(Share *share, const Edges *edges, Stretch batch, const bool *unsettled) {
    for (size_t e = 0; e < edges->count; e++)
        share->transitions -= unsettled[edges->sources[e]];
    for (size_t source = 0; source < batch.count; source++)
        if (unsettled[source])
            hand_back(&share->unsettled, batch.first + source);
}

static void enqueue_blocks(Worker *worker) {
    Keys *fresh = &worker->haul.fresh;
    if (fresh->count < FRONTIER_BLOCK || !crew_take_turn(&queueing))
        return;
    size_t done = frontier_append_blocks(shared_frontier, fresh->items, fresh->count);
    crew_end_turn(&queueing);
    fresh->count -= done;
    memmove(fresh->items, fresh->items + done, fresh->count * sizeof(Word));
}

static void store_targets(Worker *worker, const Edges *edges) {
    const Word *keys = tree_find_keys(&worker->forest, edges);
    tree_finish_some_keys(&worker->forest, edges);
    ARRAY_EACH(e, worker->forest.unfinished)
        for (size_t word = 0; word < packing.width; word++)
            ARRAY_PUSH(worker->strangers, edges_target(edges, *e)[word]);
    store_share(shared_store, keys, edges->count, &worker->haul);
    enqueue_blocks(worker);
}

static void search_batch(Worker *worker, Stretch batch) {
    bool unsettled[ROUND_BATCH] = {};
    const Word *keys = round_keys.items + batch.first;
    const Edges *edges = product_look_up(&worker->product, tree_unfold(&worker->forest, keys, batch.count), unsettled);
    worker->share.transitions += edges->count;
    if (memchr(unsettled, true, batch.count))
        hand_back_unsettled(&worker->share, edges, batch, unsettled);
    if (worker->product.program.lookup.walk.missed.count)
        hand_back_missed(&worker->share, &worker->product.program.lookup.walk.missed, batch, unsettled);
    product_list_accepting(&worker->product, keys, &worker->seeds);
    store_targets(worker, edges);
}

static size_t backlog(const Worker *worker) {
    return worker->share.missed.count + worker->share.unsettled.keys.count + worker->haul.left.count +
           worker->strangers.count / packing.width;
}

/* A worker that has finished has time to spare. If it does not get the turn, its keys are left for `collect`. */
static void enqueue_rest(Worker *worker) {
    Keys *fresh = &worker->haul.fresh;
    if (!crew_take_turn(&queueing))
        return;
    frontier_append(shared_frontier, fresh->items, fresh->count);
    crew_end_turn(&queueing);
    fresh->count = 0;
}

/* Neighbours in the frontier share successors, so each worker has a part of its own. Then it helps with the others.
 * The queue's file is written first, while the others can make up for the time that it takes. */
static void work(int number) {
    if (crew_take_turn(&queueing)) {
        frontier_drop_consumed(shared_frontier);
        crew_end_turn(&queueing);
    }
    for (int part = 0; part < crew_size; part++) {
        Worker *owner = &workers[(number + part) % crew_size];
        for (size_t first; !is_pausing && (first = atomic_fetch_add(&owner->next, ROUND_BATCH)) < owner->end;) {
            search_batch(&workers[number], (Stretch){first, least(owner->end - first, ROUND_BATCH)});
            if (backlog(&workers[number]) > MAX_BACKLOG)
                is_pausing = true;
        }
    }
    enqueue_rest(&workers[number]);
}

static void clear(Worker *worker) {
    Share *share = &worker->share;
    share->transitions = share->missed.count = worker->haul.added = 0;
    share->unsettled.keys.count = share->unsettled.positions.count = 0;
    share->incomplete.keys.count = share->incomplete.positions.count = 0;
    worker->haul.fresh.count = worker->haul.waiting.count = worker->haul.left.count = 0;
    worker->seeds.count = worker->strangers.count = 0;
}

static void collect(Worker *worker) {
    product_count_look_ups(&worker->product);
    graph_seed(&worker->seeds);
    Haul *haul = &worker->haul;
    for (size_t word = 0; word < worker->strangers.count; word += packing.width)
        ARRAY_PUSH(haul->left, tree_key(worker->strangers.items + word));
    store_finish_haul(shared_store, haul);
    frontier_append(shared_frontier, haul->fresh.items, haul->fresh.count);
}

static void read_part(int number) {
    size_t first = workers[number].next;
    frontier_read(shared_frontier, (Stretch){stretch.first + first, workers[number].end - first},
                  round_keys.items + first);
}

void round_begin(Frontier *frontier, Store *store, size_t count, int worker_count) {
    stretch = frontier_take(frontier, count);
    ARRAY_RESERVE(round_keys, count);
    shared_frontier = frontier;
    shared_store = store;
    crew_end_turn(&queueing); /* the last attempt may have ended in it */
    store_reserve(store, store->count + count);
    crew_size = worker_count;
    for (size_t w = 0, n = (size_t)worker_count; w < n; w++) {
        workers[w].next = w * count / n;
        workers[w].end = (w + 1) * count / n;
    }
    crew_run(read_part);
}

bool round_is_over(void) {
    for (int w = 0; w < crew_size; w++)
        if (workers[w].next < workers[w].end)
            return false;
    return true;
}

Share *const *round_continue(void) {
    for (int w = 0; w < crew_size; w++)
        clear(&workers[w]);
    is_pausing = false;
    tries_refresh();
    crew_run(work);
    for (int w = 0; w < crew_size; w++) {
        collect(&workers[w]);
        shares[w] = &workers[w].share;
    }
    return shares;
}
