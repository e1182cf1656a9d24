#include "report/traces/trace_follow.h"

#include <stdlib.h>
#include <string.h>

#include "machine/heap/heap.h"
#include "report/replay.h"

/* An outcome of a task's call of cbc_choose_fair in a loop. A fair loop takes each that it could. */
typedef struct {
    Actor task;
    uintptr_t site;
    int value;
    bool taken;
} FairOutcome;

static ARRAY(FairOutcome) outcomes;
static bool ends_in_loop[MAX_TASKS]; /* such a task passes its choices only finitely often */

static bool same(const char *a, const char *b) { return strcmp(a, b) == 0; }

static const char *describe_move(const TraceMove *move) {
    return move->mover == TRACE_MAIN   ? "main"
           : move->mover == TRACE_TASK ? alloc_printf("task %d in %s", move->number, move->segment)
                                       : alloc_printf("property %s (index %d)", move->property, move->number);
}

static const char *describe_end(const Step *step) {
    switch (step->outcome) {
    case STEP_DONE: return "that it completes";
    case STEP_BLOCKED: return step->await ? alloc_printf("that it awaits %s", step->await->text) : "that it blocks";
    case STEP_FAULTED: return alloc_printf("%s (%s)", fault_kind_name(step->fault.kind), report_describe(&step->fault));
    case STEP_FINISHED: return "that the program ends";
    default: return "that it does not move";
    }
}

static bool can_move(Actor actor) { return replay_moves(replay_try(actor)); }

/* These return null, or what was found in place of the move. */
static const char *find_main_resumed(void) {
    for (Actor task = 0; task < machine_task_count(); task++)
        if (can_move(task))
            return alloc_printf("that task %d can still step", task);
    return machine_halt() == HALT_MAIN_RESUMES ? nullptr : "that cbc_run does not return";
}

static const char *find_actor(const TraceMove *saved, bool is_first, Move *move) {
    if (saved->mover == TRACE_MAIN) {
        move->actor = ACTOR_MAIN;
        return is_first ? nullptr : find_main_resumed();
    }
    if (is_first)
        return "main, which moves first";
    move->actor = saved->mover == TRACE_TASK && saved->number < MAX_TASKS ? saved->number : -1;
    for (int w = 0; saved->mover == TRACE_PROPERTY && w < machine_watcher_count(); w++)
        if (machine_watcher(w)->index == saved->number && same(machine_watcher(w)->name, saved->property) &&
            !machine_watcher(w)->is_quiet && machine_continuation(ACTOR_WATCHER + w))
            move->actor = ACTOR_WATCHER + w;
    const Continuation *next = move->actor < 0 ? nullptr : machine_continuation(move->actor);
    if (!next)
        return saved->mover == TRACE_TASK ? "no such task" : "no such property";
    if (saved->segment && !same(saved->segment, next->segment->name))
        return alloc_printf("it in %s", next->segment->name);
    return nullptr;
}

static void note_outcome(FairOutcome outcome) {
    ARRAY_EACH(known, outcomes) {
        if (known->task == outcome.task && known->site == outcome.site && known->value == outcome.value) {
            known->taken |= outcome.taken;
            return;
        }
    }
    ARRAY_PUSH(outcomes, outcome);
}

/* Tries each other outcome of each fair choice that the move is about to make. */
static void note_fair_outcomes(const Move *move) {
    ARRAY(Choice) made = {};
    const Step *step = machine_step(move->actor, &move->choices);
    ARRAY_EACH(choice, step->choices)
        ARRAY_PUSH(made, *choice);
    machine_retract();
    Choices script = {};
    ARRAY_EACH(choice, made) {
        ARRAY_PUSH(script, 0);
        for (int value = 0; choice->fair_site > CHOICE_LAST_MARK && value < choice->count; value++) {
            script.items[script.count - 1] = value;
            if (value == choice->value || machine_step(move->actor, &script)->outcome == STEP_DONE)
                note_outcome((FairOutcome){move->actor, choice->fair_site, value, value == choice->value});
            if (value != choice->value)
                machine_retract();
        }
        script.items[script.count - 1] = choice->value;
    }
    free(made.items);
    free(script.items);
}

/* `kind` is the violation that the move should end in, or null. */
static const char *make_move(const Move *move, const char *kind, FaultKind *found) {
    const Step *step = machine_step(move->actor, &move->choices);
    bool faulted = step->outcome == STEP_FAULTED;
    const char *difference = nullptr;
    if (faulted && step->choices.count < move->choices.count && step->fault.kind == FAULT_REFUSED &&
        strstr(step->fault.message, "is not repeatable"))
        difference = alloc_printf("to choose %d, found fewer outcomes", move->choices.items[step->choices.count]);
    else if (kind ? !faulted || !same(kind, fault_kind_name(step->fault.kind)) : step->outcome != STEP_DONE)
        difference =
            alloc_printf("to %s%s, found %s", kind ? "fail with " : "complete", kind ? kind : "", describe_end(step));
    else if (step->choices.count != move->choices.count && !kind)
        difference = alloc_printf("to make %zu choices, found %zu", move->choices.count, step->choices.count);
    if (faulted)
        *found = step->fault.kind;
    machine_conclude(step);
    return difference;
}

static const char *departure(const TraceMove *saved, size_t steps, const char *joint, const char *difference) {
    return alloc_printf("%s step %zu, expected %s%s%s", saved->mover == TRACE_TASK ? "at" : "after", steps,
                        describe_move(saved), joint, difference);
}

static const char *make_moves(const Trace *trace, bool ends_in_fault, Violation *violation) {
    size_t steps = 0;
    ARRAY_EACH(saved, trace->moves) {
        size_t index = violation->moves.count;
        steps += saved->mover == TRACE_TASK;
        Move move = {};
        ARRAY_EACH(choice, saved->choices)
            ARRAY_PUSH(move.choices, *choice);
        const char *found = find_actor(saved, index == 0, &move);
        ARRAY_PUSH(violation->moves, move);
        if (found)
            return departure(saved, steps, ", found ", found);
        bool loops = trace->is_lasso && index >= trace->loop && saved->mover == TRACE_TASK;
        if (loops)
            note_fair_outcomes(&move);
        bool fails = ends_in_fault && index + 1 == trace->moves.count;
        if ((found = make_move(&move, fails ? trace->kind : nullptr, &violation->fault.kind)))
            return departure(saved, steps, " ", found);
        if (loops && !machine_continuation(move.actor))
            ends_in_loop[move.actor] = true;
        if (saved->mover == TRACE_PROPERTY && (fails || trace->is_lasso))
            violation->property = machine_watcher_name(move.actor - ACTOR_WATCHER);
    }
    return nullptr;
}

static const char *find_unfairness(const Trace *trace, const Violation *violation) {
    bool has_ended = violation->loop_step == violation->steps;
    ARRAY_EACH(waiter, violation->waiters)
        if (waiter->reason != WAIT_BLOCKED && (has_ended || trace->fairness == FAIR_STRONG ||
                                               (trace->fairness == FAIR_WEAK && waiter->reason == WAIT_PASSED_OVER)))
            return alloc_printf("task %d could step, and never does", waiter->actor);
    ARRAY_EACH(outcome, outcomes) {
        if (outcome->taken || ends_in_loop[outcome->task])
            continue;
        Place place = types_place(outcome->site - 1);
        return alloc_printf("task %d never takes outcome %d of cbc_choose_fair at %s:%d", outcome->task, outcome->value,
                            place.file ? place.file : "?", place.line);
    }
    return nullptr;
}

const char *trace_follow(const Trace *trace, Violation *violation) {
    char **argv = alloc_zeroed(trace->argv.count + 1, sizeof *argv);
    for (size_t i = 0; i < trace->argv.count; i++)
        argv[i] = alloc_printf("%s", trace->argv.items[i]);
    if (same(trace->kind, fault_kind_name(FAULT_RACE)))
        machine_seek_races();
    machine_start((int)trace->argv.count, argv);
    heap_follow();
    machine_rewind();

    bool ends_in_fault = !trace->is_lasso && !same(trace->kind, fault_kind_name(FAULT_DEADLOCK));
    *violation = (Violation){.fault = trace->is_lasso ? (Fault){.kind = FAULT_PROPERTY} : FAULT_OF_DEADLOCK,
                             .is_lasso = trace->is_lasso,
                             .loop = trace->loop};
    if (!trace->moves.count && (ends_in_fault || can_move(ACTOR_MAIN)))
        return alloc_printf("expected %s before any move, found that main can move", trace->kind);
    const char *difference = make_moves(trace, ends_in_fault, violation);
    if (difference)
        return difference;
    if (violation->fault.kind == FAULT_REFUSED)
        return "expected a violation, found a program that cannot be checked";
    if ((difference = replay(violation)))
        return alloc_printf("after step %zu, expected %s, found that %s", violation->steps,
                            trace->is_lasso ? "a loop that fails the property" : trace->kind, difference);
    if (trace->is_lasso && (difference = find_unfairness(trace, violation)))
        return alloc_printf("from step %zu, expected a fair loop, found that %s", violation->loop_step + 1, difference);
    return nullptr;
}
