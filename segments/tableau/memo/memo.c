#include "tableau/memo/memo.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "tableau/findings.h"
#include "tableau/graph/reduction.h"
#include "tableau/limits.h"
#include "tableau/memo/recording.h"
#include "tableau/memo/self_check.h"

static const Watcher *as_watcher(Actor actor) {
    static const Watcher none;
    int watcher = actor_watcher(actor);
    return watcher >= 0 ? machine_watcher(watcher) : &none;
}

/* Takes the private steps that follow a step, and returns the whole as if it were one. */
static const Step *join(Actor task, const Step *step, Word *target, Label *label) {
    static Step whole;
    assert(!step->questions.count); /* no task asks in a reduced search, and to drop a question would be unsound */
    whole.outcome = step->outcome;
    whole.opaque = step->opaque;
    whole.reads.count = whole.choices.count = 0;
    ARRAY_EACH(cell, step->reads)
        ARRAY_PUSH(whole.reads, *cell);
    ARRAY_EACH(choice, step->choices)
        ARRAY_PUSH(whole.choices, *choice);
    whole.opaque |= !reduction_join(task, target, label, &whole.reads);
    return &whole;
}

/* Adds the edge or the failure of a step that has been run and retracted. Returns the step that it stands for. */
static const Step *add_outcome(const Step *step, Actor actor, const Word *state, uint32_t source, bool record,
                               Edges *edges) {
    static ARRAY(Word) delta;
    ARRAY_RESERVE(delta, packing.width);
    bool is_edge = step->outcome == STEP_DONE && !as_watcher(actor)->is_invariant;
    uint32_t fault =
        step->outcome == STEP_FAULTED && !as_watcher(actor)->is_quiet ? findings_number(&step->fault, actor) : 0;
    Label label = is_edge || fault ? label_of_step(actor, step) : 0;
    if (is_edge) {
        packing_delta(&step->changes, delta.items);
        Word *target = edges_add(edges, source, label);
        edges_apply(target, state, delta.items);
        if (actor < MAX_TASKS && reduction_may_join(step->next)) {
            step = join(actor, step, target, &label);
            edges->labels[edges->count - 1] = label;
            edges_apply(delta.items, state, target);
            packing_load(state);
        }
    } else if (fault) {
        ARRAY_PUSH(edges->failures, (Failure){source, label, fault});
    }
    if (record)
        recording_add(actor, state, step, label, is_edge ? delta.items : nullptr, fault);
    return step;
}

static bool run(Batch batch, uint32_t source, Label label, bool record, Edges *edges) {
    static Choices choices;
    static unsigned runs;
    const Word *state = batch_state(batch, source);
    Actor actor = label_actor(label);
    label_choices(label, &choices);
    size_t fixed = choices.count;
    packing_load(state);

    machine_skip_reads(!record && reduction_state == REDUCTION_OFF);
    bool moved = false;
    const Step *step;
    do {
        step = machine_step(actor, &choices);
        machine_retract();
        if (++runs % 64 == 0 || step->outcome == STEP_INTERRUPTED)
            limits_poll();
        if (reduction_state != REDUCTION_OFF)
            reduction_observe(actor, step);
        moved |= step->outcome != STEP_BLOCKED;
        step = add_outcome(step, actor, state, source, record, edges);
    } while (machine_next_choices(step, fixed, &choices));
    return moved;
}

bool memo_run(Batch batch, uint32_t source, Label label, Edges *edges) {
    return run(batch, source, label, false, edges);
}

/* Walks a state again, by the label's choices and then by every choice, and runs what is still missing. An earlier miss
 * of the same batch has often filled in what was unknown. */
static void follow(const Trie *trie, Label label, Batch batch, uint32_t source, Edges *edges) {
    static Choices choices;
    static Walk again;
    label_choices(label, &choices);
    const Word *state = batch_state(batch, source);
    Link link = walk_tests(trie, trie->root, state);
    size_t taken = 0;
    while (taken < choices.count && link_kind(link) == LINK_FORK)
        link = walk_tests(trie, ((Fork *)link_node(trie, link))->next[choices.items[taken++]], state);
    again.missed.count = 0;
    if (taken < choices.count) /* a narrower test has taken the place of those on its way */
        ARRAY_PUSH(again.missed, (Miss){source, link_unknown(label)});
    else
        walk_state(&again, trie, link, batch, source, edges);
    ARRAY_EACH(miss, again.missed)
        run(batch, source, link_label(miss->link), link_kind(miss->link) == LINK_UNKNOWN, edges);
}

/* Orders the misses by state, so that each state is loaded into the machine once. */
static void sort_missed(Misses *missed, size_t states) {
    static ARRAY(uint32_t) starts;
    ARRAY_RESERVE(starts, states + 1);
    memset(starts.items, 0, (states + 1) * sizeof *starts.items);
    ARRAY_EACH(miss, *missed)
        starts.items[miss->source + 1]++;
    for (size_t source = 0; source < states; source++)
        starts.items[source + 1] += starts.items[source];
    static Misses sorted;
    ARRAY_RESERVE(sorted, missed->count);
    ARRAY_EACH(miss, *missed)
        sorted.items[starts.items[miss->source]++] = *miss;
    memcpy(missed->items, sorted.items, missed->count * sizeof(Miss));
}

void memo_run_missed(Misses *missed, Batch batch, Edges *edges) {
    if (missed->count > 1 && batch.count > 1)
        sort_missed(missed, batch.count);
    ARRAY_EACH(miss, *missed) {
        Label label = link_label(miss->link);
        Trie *trie = &tries[label_actor(label)];
        tries_note_miss(trie);
        if (link_kind(miss->link) == LINK_UNKNOWN && tries_have_room(trie)) {
            follow(trie, label, batch, miss->source, edges);
        } else {
            trie->account.passed += link_kind(miss->link) == LINK_UNKNOWN;
            run(batch, miss->source, label, false, edges);
        }
    }
}

void memo_expand(Lookup *lookup, Batch batch, const Actors *actors, Edges *edges) {
    tries_refresh();
    if (batch.count == 1 && batch.count < promotion_batch) { /* which no circuit would take */
        lookup_one(&lookup->walk, batch, actors, edges);
        memo_run_missed(&lookup->walk.missed, batch, edges);
    } else {
        lookup_batch(lookup, batch, actors, edges);
        memo_run_missed(&lookup->walk.missed, batch, edges);
        lookup_settle(lookup, actors);
    }
    if (SELF_CHECK)
        self_check_memo(batch, actors, edges);
}
