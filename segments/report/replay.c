#include "report/replay.h"

#include <stdlib.h>
#include <string.h>

#include "machine/heap/heap.h"
#include "report/effects.h"
#include "report/state/notation.h"

static const char *segment_of(Actor actor) {
    const Continuation *continuation = machine_continuation(actor);
    return continuation ? continuation->segment->name : "main";
}

const Step *replay_take(Violation *violation, Move *move) {
    move->segment = segment_of(move->actor);
    move->arguments = notation_arguments(move->actor);
    const Step *step = machine_step(move->actor, &move->choices);
    bool faulted = step->outcome == STEP_FAULTED;
    uintptr_t code = faulted ? *step->fault.calls : step->operation ? step->operation_code : step->last_code;
    if (!code && step->segment && step->segment->generated && !step->resumed)
        code = (uintptr_t)step->segment->stub; /* a thread that has only started */
    move->place = faulted ? step->fault.place : types_place(code);
    move->function = types_function_at(code) ? types_function_at(code)->name : nullptr;
    move->operation = step->operation;
    if (faulted && step->fault.kind == violation->fault.kind)
        violation->fault = step->fault;
    if (faulted && step->fault.kind == FAULT_RACE)
        effects_note_race(violation, &step->race);
    move->output_size = step->output.count;
    if (step->output.count)
        move->output = memcpy(alloc_zeroed(step->output.count + 1, 1), step->output.items, step->output.count);
    ARRAY_EACH(choice, step->choices)
        ARRAY_PUSH(move->made, *choice);
    if (machine_conclude(step))
        effects_note(move, step);
    return step;
}

const Step *replay_try(Actor actor) {
    static Choices choices;
    choices.count = 0;
    const Step *step;
    do {
        step = machine_step(actor, &choices);
        machine_retract();
    } while (replay_is_blocked(step) && machine_next_choices(step, 0, &choices));
    return step;
}

/* How an actor's step ends if it can: STEP_BLOCKED only if it does for every choice. Notes where it blocks. */
static StepOutcome probe(Waiter *waiter) {
    waiter->segment = segment_of(waiter->actor);
    const Step *step = replay_try(waiter->actor);
    if (!replay_is_blocked(step))
        return step->outcome;
    waiter->condition = step->await ? step->await->text : nullptr;
    waiter->place = types_place(step->optional ? step->operation_code : step->last_code);
    effects_note_wait(waiter, step);
    return STEP_BLOCKED;
}

static bool is_stuck(Actor actor, Violation *violation) {
    Waiter waiter = {actor, WAIT_BLOCKED, .arguments = notation_arguments(actor)};
    StepOutcome outcome = probe(&waiter);
    if (outcome == STEP_BLOCKED)
        ARRAY_PUSH(violation->waiters, waiter);
    return outcome == STEP_BLOCKED || outcome == STEP_ABSENT;
}

static const char *confirm_deadlock(Violation *violation) {
    effects_note_holdings(violation);
    for (Actor task = 0; task < machine_task_count(); task++)
        if (!is_stuck(task, violation))
            return alloc_printf("task %d can step in what was a deadlock", task);
    if (machine_halt() != HALT_DEADLOCK && !is_stuck(ACTOR_MAIN, violation))
        return "main can go on in what was a deadlock";
    return nullptr;
}

static const char *play(Violation *violation, Move *move, bool must_fail, bool *accepted) {
    const Step *step = replay_take(violation, move);
    violation->steps += move->actor < MAX_TASKS;
    if (must_fail ? step->outcome != STEP_FAULTED || step->fault.kind != violation->fault.kind
                  : step->outcome != STEP_DONE)
        return alloc_printf("step %zu of a counterexample, in %s, ends differently when it is run again",
                            violation->steps, move->segment);
    ARRAY_EACH(choice, step->choices)
        *accepted |= choice->fair_site == CHOICE_ACCEPT;
    return nullptr;
}

static void list_idle_tasks(Violation *violation) {
    bool moves[ACTOR_COUNT] = {};
    for (size_t i = violation->loop; i < violation->moves.count; i++)
        moves[violation->moves.items[i].actor] = true;
    for (Actor task = 0; task < machine_task_count(); task++) {
        Waiter waiter = {task, .arguments = notation_arguments(task)};
        StepOutcome outcome = moves[task] ? STEP_ABSENT : probe(&waiter);
        waiter.reason = outcome == STEP_BLOCKED ? WAIT_BLOCKED : WAIT_PASSED_OVER;
        if (outcome != STEP_ABSENT)
            ARRAY_PUSH(violation->waiters, waiter);
    }
}

static void watch_idle_tasks(Violation *violation) {
    ARRAY_EACH(waiter, violation->waiters)
        if ((probe(waiter) == STEP_BLOCKED) != (waiter->reason == WAIT_BLOCKED))
            waiter->reason = WAIT_SOMETIMES_BLOCKED;
}

static const char *play_loop(Violation *violation) {
    violation->loop_step = violation->steps;
    list_idle_tasks(violation);
    Changes first = {};
    for (CellId cell = 1; cell <= machine_cell_count(); cell++)
        ARRAY_PUSH(first, (Change){cell, machine_get(cell)});

    const char *mismatch = nullptr;
    bool accepted = false, closed = true;
    for (size_t i = violation->loop; i < violation->moves.count && !mismatch; i++) {
        mismatch = play(violation, &violation->moves.items[i], false, &accepted);
        watch_idle_tasks(violation);
    }
    ARRAY_EACH(change, first)
        closed = closed && machine_get(change->cell) == change->value;
    free(first.items);
    snprintf(violation->fault.message, sizeof violation->fault.message, "it fails on a run that %s",
             violation->steps == violation->loop_step ? "stays in its last state" : "loops for ever");
    return mismatch             ? mismatch
           : closed && accepted ? nullptr
                                : "a counterexample's loop does not close when it is run again";
}

const char *replay(Violation *violation) {
    bool ends_in_fault = report_ends_in_fault(violation), accepted = false;
    size_t end = violation->is_lasso ? violation->loop : violation->moves.count;
    heap_follow();
    machine_rewind();
    effects_begin();
    for (size_t i = 0; i < end; i++) {
        const char *mismatch = play(violation, &violation->moves.items[i], ends_in_fault && i + 1 == end, &accepted);
        if (mismatch)
            return mismatch;
    }
    return ends_in_fault ? nullptr : violation->is_lasso ? play_loop(violation) : confirm_deadlock(violation);
}
