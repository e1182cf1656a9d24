#include "tableau/search.h"

#include "base/basics.h"
#include "ltl/cycles/lasso.h"
#include "report/progress.h"
#include "tableau/attempt.h"
#include "tableau/crew.h"
#include "tableau/graph/product.h"
#include "tableau/graph/reduction.h"
#include "tableau/graph/repeats.h"
#include "tableau/graph/starts.h"
#include "tableau/limits.h"
#include "tableau/retrace.h"
#include "tableau/round.h"
#include "tableau/scout.h"
#include "tableau/store/tree.h"

enum {
    BATCH = ROUND_BATCH,
    SETTLE_AT = 1 << 20, /* states, after which a restart costs more than long keys do */
    MIN_ROUND = 1 << 13, /* states */
    MAX_ROUND = 1 << 18, /* states */
    MAX_REST = 16,       /* rounds that workers sit out, after several that did not pay */
    MAX_AHEAD = 64,      /* states in a chain */
};

static const Options *options;
static Goal goal;
static int workers;
static size_t scout_at;
static size_t min_share; /* states for each worker, below which a round does not pay */
static bool must_remember;

/* The current attempt. */
static Store store;
static Frontier frontier;
static Forest forest;
static Product product;
static size_t depth, next_cycle_look, nodes_at_last_look, next_round, round_size, next_rest;
static uint64_t transitions;
static Totals totals;
static SearchEnd ending;

static Figures figures_now(void) {
    TreeSize tree = tree_size();
    return (Figures){.states = store.count,
                     .stored = store.count,
                     .transitions = transitions,
                     .depth = depth,
                     .reduced = reduction_state == REDUCTION_ON,
                     .bits = packing.bits,
                     .tree_depth = tree.depth,
                     .tree_nodes = tree.nodes,
                     .store_bytes = tree.bytes + store_bytes(&store),
                     .seconds = limits_seconds()};
}

static void add(const Word *keys, size_t count) {
    Word *tail = frontier_reserve(&frontier, count);
    frontier.tail += store_add_all(&store, keys, count, tail);
}

static void add_starts(void) {
    static ARRAY(Word) state;
    ARRAY_RESERVE(state, packing.width);
    for (size_t start = 0; start < starts_count(); start++) {
        starts_pack(start, state.items);
        add(&(Word){tree_key(state.items)}, 1);
    }
}

static bool at_depth_limit(void) { return options->max_depth >= 0 && depth == (size_t)options->max_depth; }

/* A trace needs the consumed keys. If they have been dropped, the search starts again and keeps them. */
static void demand_history(void) {
    if (frontier_remembers(&frontier))
        return;
    must_remember = true;
    attempt_end(ATTEMPT_OUTDATED);
}

/* Records the way to a finding: to the state at a position, and then by the given steps. */
static void reach(uint32_t number, size_t position, const Label *steps, size_t count) {
    Finding *finding = findings_get(number);
    if (finding->reached)
        return;
    if (at_depth_limit() && label_actor(*steps) < MAX_TASKS) {
        ending = SEARCH_TOO_DEEP;
        return;
    }
    demand_history();
    retrace(&frontier, position, &finding->path);
    for (size_t i = 0; i < count && finding->fault.kind != FAULT_DEADLOCK; i++)
        ARRAY_PUSH(finding->path, steps[i]);
    finding->depth = depth;
    finding->reached = true;
}

static size_t position_of(size_t source, size_t count, const size_t *positions) {
    return positions ? positions[source] : frontier.head - count + source;
}

static void follow_repeats(Batch batch, const size_t *positions) {
    static Path steps;
    ARRAY_EACH(halted, product.program.halted) {
        size_t source = product.watcher.sources[*halted];
        uint32_t number = repeats_find_failure(batch_state(batch, source), &steps);
        if (number)
            reach(number, position_of(source, batch.count, positions), steps.items, steps.count);
    }
}

/* The sources are at `positions` in the frontier; or if that is null, they are the last that were taken. */
static void take_edges(const Edges *edges, size_t count, const size_t *positions) {
    ARRAY_EACH(failure, edges->failures)
        reach(failure->fault, position_of(failure->source, count, positions), &failure->label, 1);
    tree_find_keys(&forest, edges);
    add(tree_finish_keys(&forest, edges), edges->count);
    transitions += edges->count;
}

static void search_batch(const Word *keys, size_t count, const size_t *positions) {
    static Keys seeds;
    Batch batch = tree_unfold(&forest, keys, count);
    const Edges *edges = product_expand(&product, batch);
    if (goal.watcher >= 0) {
        seeds.count = 0;
        product_list_accepting(&product, keys, &seeds);
        graph_seed(&seeds);
        follow_repeats(batch, positions);
    }
    take_edges(edges, count, positions);
    transitions -= product.program.resumptions;
}

static void finish_share(Share *share) {
    const Returns *unsettled = &share->unsettled, *incomplete = &share->incomplete;
    transitions += share->transitions;
    for (size_t i = 0; i < unsettled->keys.count; i += BATCH)
        search_batch(unsettled->keys.items + i, least(unsettled->keys.count - i, BATCH),
                     unsettled->positions.items + i);
    if (!share->missed.count)
        return;
    Batch batch = tree_unfold(&forest, incomplete->keys.items, incomplete->keys.count);
    expand_missed(&product.program, batch, &share->missed);
    take_edges(&product.program.edges, batch.count, incomplete->positions.items);
}

/* Rounds are kept short while they are slow: where many steps are run, or a trie is on trial. Workers do not pay where
 * they keep handing most states back whole, so they then rest for longer and longer. */
static void search_round(size_t count) {
    size_t unsettled = 0, missed = 0;
    for (round_begin(&frontier, &store, count, workers); !round_is_over();) {
        Share *const *shares = round_continue();
        for (int w = 0; w < workers; w++) {
            missed += shares[w]->missed.count;
            unsettled += shares[w]->unsettled.keys.count;
            finish_share(shares[w]);
        }
    }
    bool is_slow = promotion_began_trial() || 4 * (missed + unsettled) > count;
    round_size = is_slow ? MIN_ROUND : least(2 * round_size, MAX_ROUND);
    bool has_paid = 2 * unsettled <= count;
    next_round = frontier.head + (has_paid ? 0 : next_rest * count);
    next_rest = has_paid ? 0 : least(2 * next_rest + 1, MAX_REST);
}

/* Searches some of the states that are left in the level. */
static void search_some(size_t left) {
    if (workers > 1 && scout_is_done() && frontier.head >= next_round && left >= (size_t)workers * min_share) {
        search_round(least(left, round_size));
        return;
    }
    Word keys[BATCH];
    Stretch batch = frontier_take(&frontier, least(left, BATCH));
    frontier_read(&frontier, batch, keys);
    search_batch(keys, batch.count, nullptr);
}

static void note_level(size_t states) {
    if (options->estimate)
        ARRAY_PUSH(totals, states);
}

/* A level of one state has no cache misses to overlap. While each state has one successor, those ahead are found
 * first, and then stored together. The new ones come first: all that follows a state which has been seen has too. */
static void run_ahead(void) {
    Word chain[MAX_AHEAD], fresh[MAX_AHEAD];
    frontier_read(&frontier, (Stretch){frontier.head, 1}, chain);
    size_t length = 1;
    for (; length < COUNT_OF(chain); length++) {
        const Edges *edges = product_expand(&product, tree_unfold(&forest, &chain[length - 1], 1));
        if (edges->count != 1 || edges->failures.count || product.program.resumptions)
            break;
        tree_find_keys(&forest, edges);
        chain[length] = *tree_finish_keys(&forest, edges);
    }
    size_t added = store_add_all(&store, chain + 1, length - 1, fresh);
    size_t expanded = least(length - 1, added + 1); /* the first, and each new one that has a successor here */
    if (!expanded)
        return;
    for (size_t level = 1; level <= added; level++)
        note_level(frontier.tail + level);
    frontier_take(&frontier, expanded);
    frontier_append(&frontier, chain + 1, added);
    transitions += expanded;
    depth += added;
}

static void look_for_lasso(size_t limit) {
    if (findings_concern(goal.watcher) || !lasso_exists(limit, options->fair))
        return;
    demand_history();
    lasso_record(&frontier, goal.watcher, options->fair);
}

/* A level is always finished, so that what is found does not depend on the order within it. */
static bool has_found_enough(size_t levels) {
    for (uint32_t number = 1; number <= findings_count(); number++) {
        const Finding *finding = findings_get(number);
        bool decides = !options->keep_going || finding->fault.kind == FAULT_REFUSED ||
                       (goal.watcher >= 0 && finding->watcher == goal.watcher);
        if (finding->reached && finding->depth < levels && decides)
            return true;
    }
    return false;
}

/* What is due now and then, between batches. */
static void look_around(void) {
    limits_poll();
    if (progress_is_due(limits_seconds())) {
        Figures figures = figures_now();
        progress_show_search(&figures, limits_memory_used(), limits_memory_allowed());
    }
    if (!scout_is_done() && store.count >= scout_at)
        scout();
    if (store.count >= SETTLE_AT)
        tree_settle();
}

/* Each look takes in the nodes that were known at the last, and comes between levels, so no worker's timing matters. */
static void look_now_and_then(void) {
    if (goal.watcher < 0 || store.count < next_cycle_look)
        return;
    next_cycle_look = 4 * store.count;
    look_for_lasso(nodes_at_last_look);
    nodes_at_last_look = graph.keys.count;
}

static void explore_levels(void) {
    for (size_t look_at = 0;; depth++) {
        if (has_found_enough(depth)) {
            ending = SEARCH_FOUND;
            return;
        }
        if (frontier.tail - frontier.head == 1 && scout_is_done() && goal.watcher < 0 && options->max_depth < 0)
            run_ahead();
        for (size_t end = frontier.tail; frontier.head < end;) {
            search_some(end - frontier.head);
            if (frontier.head >= look_at) {
                look_at = frontier.head + least(BATCH, scout_at);
                look_around();
            }
        }
        if (frontier.head == frontier.tail)
            return;
        if (at_depth_limit()) {
            ending = SEARCH_TOO_DEEP;
            return;
        }
        note_level(frontier.tail);
        look_now_and_then();
    }
}

static void close_stores(void) {
    store_close(&store);
    frontier_close(&frontier);
    graph_close();
}

static void explore(void) {
    close_stores();
    depth = transitions = next_round = next_rest = nodes_at_last_look = totals.count = 0;
    next_cycle_look = scout_at;
    round_size = MIN_ROUND;
    ending = SEARCH_COMPLETE;
    tree_open();
    store_open(&store);
    frontier_open(&frontier, must_remember);
    graph_open();
    repeats_open();
    add_starts();
    explore_levels();
    if (goal.watcher < 0)
        return;
    if (!has_found_enough(depth + 1))
        look_for_lasso(ending == SEARCH_COMPLETE ? SIZE_MAX : store.count);
    if (ending == SEARCH_COMPLETE && has_found_enough(depth + 1))
        ending = SEARCH_FOUND;
}

SearchResult search(const Options *given_options, Goal given_goal) {
    options = given_options;
    goal = given_goal;
    double start = limits_seconds();
    size_t memory_before = options->estimate ? limits_memory_used() : 0;
    must_remember = false;
    scout_at = scout_open();
    promotion_open(scout_at < SCOUT_USUALLY_AT);
    min_share = (scout_at + 255) / 256;
    expand_open((ExpandOptions){goal.covers_program, options->no_deadlock, .stutter = goal.watcher >= 0});
    product_open(goal.watcher);
    reduction_open(!options->no_reduce && goal.watcher < 0 && options->max_depth < 0 && !machine_seeks_races());
    workers = crew_open(options->workers);
    AttemptEnd end;
    while ((end = attempt_run(explore)) == ATTEMPT_OVERFLOWED || end == ATTEMPT_OUTDATED)
        if (end == ATTEMPT_OVERFLOWED)
            scout_widen();
    progress_clear();
    SearchResult result = {end == ATTEMPT_STOPPED ? SEARCH_STOPPED : ending, figures_now(), totals,
                           limits_seconds() - start, memory_before};
    close_stores();
    return result;
}
