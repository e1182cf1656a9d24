#include "tableau/graph/reduction.h"

#include <stdlib.h>
#include <string.h>

#include "base/intern.h"
#include "tableau/attempt.h"
#include "tableau/graph/edges.h"
#include "tableau/limits.h"
#include "tableau/memo/tries.h"

enum {
    MAX_JOINED = 16,  /* steps in a row, so that a private loop still makes edges */
    MAX_READS = 64,   /* a step that reads more is not worth testing */
    MAX_RESTARTS = 3, /* after which the search goes on unreduced */
    NOBODY = 0,       /* users are 1 + an actor, or one of these */
    SEVERAL = -1,
};

typedef enum { TRUST_NONE, TRUST_CONSTANT, TRUST_OWNED } Trust;

typedef struct {
    int user;
    bool changes;
    Trust trust;
} Usage;

typedef struct {
    bool seen, disqualified;
    bool hidden, joins; /* as assumed: no cbc_at asks about it; and its steps are worth testing */
} Habit;

typedef struct {
    uint32_t segment;
    CellId cell;
} Read;

ReductionState reduction_state;

static ARRAY(Usage) usages; /* by cell */
static Habit *habits;       /* by segment */
static InternTable reads_seen;
static bool saw_opaque, trusts_owners;
static size_t asked_about; /* segments, when the assumptions were made */
static int restarts;

static size_t segment_count(void) { return (size_t)(segments_stop - segments_start); }
static Habit *habit_of(const cbc__segment *segment) { return &habits[segment - segments_start]; }

void reduction_open(bool enabled) {
    free(habits);
    habits = alloc_zeroed(segment_count(), sizeof *habits);
    intern_free(&reads_seen);
    usages.count = 0;
    restarts = 0;
    saw_opaque = false;
    reduction_state = enabled ? REDUCTION_LEARNING : REDUCTION_OFF;
    tries_clear();
}

static Trust trust_in(const Usage *usage) {
    return !usage->changes ? TRUST_CONSTANT : usage->user != SEVERAL && !saw_opaque ? TRUST_OWNED : TRUST_NONE;
}

/* Makes the assumptions anew from all that has been seen. Returns whether any step may be private under them. */
static bool assume(void) {
    bool any = trusts_owners = false;
    asked_about = machine_asked_about_count();
    ARRAY_EACH(usage, usages)
        usage->trust = TRUST_NONE;
    ABI_EACH(segment, segments) {
        Habit *habit = habit_of(segment);
        habit->hidden = !machine_asked_about(segment);
        habit->joins = habit->seen && habit->hidden && !habit->disqualified && restarts <= MAX_RESTARTS;
    }
    for (int pass = 0; pass < 2; pass++) { /* first rule segments out, then trust the cells of the rest */
        for (uint32_t id = 1; id <= reads_seen.strings.count; id++) {
            const Read *read = intern_bytes(&reads_seen, id);
            Usage *usage = &usages.items[read->cell];
            if (trust_in(usage) == TRUST_NONE) {
                habits[read->segment].joins = false;
            } else if (pass && habits[read->segment].joins) {
                usage->trust = trust_in(usage);
                trusts_owners |= usage->trust == TRUST_OWNED;
                any = true;
            }
        }
    }
    return any;
}

bool reduction_begin(void) {
    if (reduction_state != REDUCTION_LEARNING)
        return false;
    reduction_state = assume() ? REDUCTION_ON : REDUCTION_OFF;
    if (reduction_state == REDUCTION_ON)
        tries_clear();
    return reduction_state == REDUCTION_ON;
}

/* What it takes of a step itself. Whether others use its cells is another matter. */
static bool is_plain(const Step *step) {
    return step->outcome == STEP_DONE && step->next && !step->opaque && !step->choices.count && !step->resumed &&
           !step->suspended && step->reads.count <= MAX_READS;
}

static void learn_habit(Actor task, const Step *step) {
    Habit *habit = habit_of(step->segment);
    habit->seen = true;
    habit->disqualified |= !is_plain(step);
    for (size_t i = 0; i < step->reads.count && !habit->disqualified; i++) {
        Actor whose = machine_cell_actor(step->reads.items[i]);
        if (whose < 0)
            intern(&reads_seen, &(Read){(uint32_t)(habit - habits), step->reads.items[i]}, sizeof(Read));
        habit->disqualified = whose >= 0 && whose != task;
    }
}

/* Notes a step's use of cells, and returns whether that contradicts an assumption. Main goes on only where no task
 * can step, so what it reads cannot race with a private step. */
static bool breaks_trust(Actor actor, const Step *step) {
    bool broken = false;
    while (usages.count <= machine_cell_count())
        ARRAY_PUSH(usages, (Usage){});
    for (size_t i = 0; actor != ACTOR_MAIN && i < step->reads.count; i++) {
        Usage *usage = &usages.items[step->reads.items[i]];
        usage->user = usage->user == NOBODY || usage->user == actor + 1 ? actor + 1 : SEVERAL;
        broken |= usage->trust == TRUST_OWNED && usage->user == SEVERAL;
    }
    ARRAY_EACH(change, step->changes) {
        usages.items[change->cell].changes = true;
        broken |= usages.items[change->cell].trust == TRUST_CONSTANT;
    }
    saw_opaque |= step->opaque && actor != ACTOR_MAIN;
    return broken || (saw_opaque && trusts_owners) || machine_asked_about_count() != asked_about;
}

void reduction_observe(Actor actor, const Step *step) {
    bool broken = breaks_trust(actor, step);
    if (reduction_state == REDUCTION_LEARNING && actor < MAX_TASKS && step->outcome != STEP_ABSENT)
        learn_habit(actor, step);
    if (reduction_state != REDUCTION_ON || !broken)
        return;
    restarts++;
    reduction_state = assume() ? REDUCTION_ON : REDUCTION_OFF;
    tries_clear();
    attempt_end(ATTEMPT_OUTDATED);
}

bool reduction_has_seen_read(Actor actor, CellId cell) {
    int user = cell < usages.count ? usages.items[cell].user : NOBODY;
    return reduction_state == REDUCTION_OFF || user == actor + 1 || user == SEVERAL;
}

bool reduction_has_seen_change(CellId cell) {
    return reduction_state == REDUCTION_OFF || (cell < usages.count && usages.items[cell].changes);
}

bool reduction_may_join(const cbc__segment *segment) {
    return reduction_state == REDUCTION_ON && segment && habit_of(segment)->joins;
}

/* Trust in a cell has survived this step's own observation, so an owned cell is this task's. */
static bool is_private(Actor task, const Step *step) {
    if (!is_plain(step) || !habit_of(step->next)->hidden)
        return false;
    ARRAY_EACH(cell, step->reads)
        if (usages.items[*cell].trust == TRUST_NONE && machine_cell_actor(*cell) != task)
            return false;
    return true;
}

bool reduction_join(Actor task, Word *state, Label *label, CellList *reads) {
    static ARRAY(Word) delta;
    ARRAY_RESERVE(delta, packing.width);
    machine_skip_reads(false);
    for (int joined = 0; joined < MAX_JOINED; joined++) {
        packing_load(state);
        const Continuation *continuation = machine_continuation(task);
        if (!continuation || !reduction_may_join(continuation->segment))
            break;
        const Step *step = machine_step(task, &(Choices){});
        machine_retract();
        reduction_observe(task, step);
        for (size_t i = 0; reads && i < step->reads.count; i++)
            ARRAY_PUSH(*reads, step->reads.items[i]);
        if (step->outcome == STEP_INTERRUPTED)
            limits_poll();
        if (!is_private(task, step) || !step->changes.count)
            return !step->opaque;
        packing_delta(&step->changes, delta.items);
        edges_apply(state, state, delta.items);
        *label = label_then(*label, task);
    }
    return true;
}
