#include "tableau/graph/starts.h"

#include <stdlib.h>
#include <string.h>

#include "tableau/findings.h"
#include "tableau/graph/reduction.h"
#include "tableau/limits.h"

typedef struct {
    Label label;
    size_t first, end; /* its changes to the rewound state */
} Start;

static ARRAY(Start) starts;
static Changes changes;
static Changes undoing; /* of the first start's changes */

static void reach(uint32_t number, const Label *label) {
    Finding *finding = findings_get(number);
    if (finding->reached)
        return;
    finding->reached = true;
    if (label)
        ARRAY_PUSH(finding->path, *label);
}

size_t starts_open(bool allow_deadlock) {
    Choices choices = {};
    bool blocked = true;
    const Step *step;
    do {
        step = machine_step(ACTOR_MAIN, &choices);
        machine_retract();
        limits_poll();
        Label label = label_of_step(ACTOR_MAIN, step);
        blocked = blocked && step->outcome == STEP_BLOCKED;
        if (step->outcome == STEP_FAULTED)
            reach(findings_number(&step->fault, ACTOR_MAIN), &label);
        if (step->outcome == STEP_DONE)
            ARRAY_PUSH(starts, (Start){label, changes.count, changes.count + step->changes.count});
        ARRAY_EACH(change, step->changes)
            ARRAY_PUSH(changes, *change);
    } while (machine_next_choices(step, 0, &choices));
    free(choices.items);
    if (blocked && !allow_deadlock)
        reach(findings_deadlock(), nullptr);
    if (!starts.count)
        return 0;

    for (const Change *change = changes.items; change < changes.items + starts.items[0].end; change++) {
        ARRAY_PUSH(undoing, (Change){change->cell, machine_get(change->cell)});
        machine_set(change->cell, change->value);
    }
    packing_open();
    return starts.count;
}

size_t starts_count(void) { return starts.count; }

static int by_cell(const void *left, const void *right) {
    const Change *a = left, *b = right;
    return (a->cell > b->cell) - (a->cell < b->cell);
}

/* The state of zeros is the first start. Another is that with the first's changes undone, and its own made. */
Label starts_pack(size_t index, Word *state) {
    static Changes needed;
    const Start *start = &starts.items[index];
    Change *own = changes.items + start->first;
    size_t own_count = start->end - start->first;
    qsort(own, own_count, sizeof *own, by_cell);
    memset(state, 0, packing.width * sizeof *state);
    packing_load(state);

    needed.count = 0;
    ARRAY_EACH(undo, undoing)
        if (!bsearch(undo, own, own_count, sizeof *own, by_cell))
            ARRAY_PUSH(needed, *undo);
    for (size_t i = 0; i < own_count; i++)
        if (own[i].value != machine_get(own[i].cell))
            ARRAY_PUSH(needed, own[i]);
    packing_delta(&needed, state);
    Label label = start->label;
    for (Actor task = 0; reduction_state == REDUCTION_ON && task < machine_task_count(); task++)
        reduction_join(task, state, &label, nullptr);
    return label;
}
