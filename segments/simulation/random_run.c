#include "simulation/random_run.h"

#include "base/hash.h"
#include "simulation/shortcut.h"
#include "tableau/limits.h"

enum { OPTIONAL_ODDS = 16 }; /* against a spurious wakeup, which would otherwise hide the deadlocks around it */

static struct {
    RunPlan plan;
    RunResult result;
    bool records;
    uint64_t random;
    uint32_t task_lean, choice_lean; /* one draw in so many ignores the favourite */
    bool sticks;                     /* the favourite task is whichever stepped last */
    uint32_t favourite;              /* among the live tasks, modulo their number */
    bool silent[MAX_WATCHERS];       /* by watcher: it has ended or blocked */
} run;

static uint32_t draw(size_t bound) { return hash_draw(&run.random, (uint32_t)bound); }
static uint32_t draw_lean(void) { return draw(2) ? 1 : 2U << 2 * draw(4); }

/* A run has one favourite for each number of outcomes. Half of the time, that is the first or the last. */
static int draw_choice(int count) {
    if (draw(run.choice_lean) == 0)
        return (int)draw((size_t)count);
    uint64_t taste = run.plan.seed ^ hash_word((uint64_t)count);
    uint32_t kind = hash_draw(&taste, 4);
    return kind == 0 ? 0 : kind == 1 ? count - 1 : (int)hash_draw(&taste, (uint32_t)count);
}

/* Runs a step with drawn choices; or if those block, with the first that do not. It is yet to be retracted. */
static const Step *try_step(Actor actor) {
    static Choices choices;
    choices.count = 0;
    machine_draw_choices(draw_choice);
    const Step *step = machine_step(actor, &choices);
    machine_draw_choices(nullptr);
    for (bool more = step->choices.count; more && step->outcome == STEP_BLOCKED;) {
        machine_retract();
        limits_poll();
        step = machine_step(actor, &choices);
        more = machine_next_choices(step, 0, &choices);
    }
    if (step->outcome == STEP_INTERRUPTED)
        limits_poll();
    return step;
}

/* Counts, records and concludes a step. Returns whether it was done. */
static bool take(Actor actor, const Step *step) {
    bool done = step->outcome == STEP_DONE, faulted = step->outcome == STEP_FAULTED;
    run.result.steps += actor < MAX_TASKS && (done || faulted);
    run.result.failed |= faulted;
    if (run.records && (done || faulted))
        shortcut_add(actor, step);
    machine_conclude(step);
    if (run.records && faulted)
        shortcut_reach(findings_number(&step->fault, actor));
    return done;
}

/* Returns whether any of them has changed its memory. */
static bool step_watchers(void) {
    bool changed = false;
    for (int w = 0; w < machine_watcher_count() && !run.result.failed; w++) {
        if (run.silent[w] || machine_watcher(w)->is_quiet)
            continue;
        const Step *step = try_step(ACTOR_WATCHER + w);
        if (machine_watcher(w)->is_invariant && step->outcome != STEP_FAULTED) {
            machine_retract();
            continue;
        }
        changed |= step->changes.count || step->choices.count;
        run.silent[w] = !take(ACTOR_WATCHER + w, step);
    }
    return changed;
}

/* Returns false if no task can step. */
static bool step_some_task(void) {
    Actor live[MAX_TASKS];
    size_t count = 0;
    for (Actor task = 0, end = machine_task_count(); task < end; task++)
        if (machine_continuation(task))
            live[count++] = task;
    size_t first = draw(run.task_lean) == 0 ? draw(count) : run.favourite;
    for (size_t i = 0; i < count; i++) {
        size_t next = (first + i) % count;
        const Step *step = try_step(live[next]);
        if (step->optional && draw(OPTIONAL_ODDS)) {
            machine_retract();
        } else if (take(live[next], step) || run.result.failed) {
            run.favourite = run.sticks ? (uint32_t)next : run.favourite;
            return true;
        }
    }
    return false;
}

static void note_deadlock(void) {
    run.result.failed = !run.plan.allow_deadlock;
    if (run.result.failed && run.records)
        shortcut_reach(findings_deadlock());
}

/* Returns whether the program goes on. */
static bool step_main(void) {
    const Step *step = try_step(ACTOR_MAIN);
    if (step->outcome == STEP_BLOCKED)
        note_deadlock();
    return take(ACTOR_MAIN, step);
}

static bool step_program(void) {
    if (step_some_task())
        return true;
    Halt halt = machine_halt();
    if (halt == HALT_DEADLOCK)
        note_deadlock();
    return halt == HALT_MAIN_RESUMES && step_main();
}

static RunResult make_run(RunPlan plan, bool records) {
    run = (typeof(run)){plan, .records = records, .random = plan.seed};
    run.task_lean = draw_lean();
    run.choice_lean = draw_lean();
    run.sticks = draw(2);
    run.favourite = draw(UINT32_MAX);
    machine_rewind();
    if (!step_main())
        return run.result;

    /* Once the program has halted, its last state repeats for as long as that tells a watcher anything. */
    bool halted = false;
    for (size_t turn = 0; !run.result.failed; turn++) {
        if (records)
            shortcut_note_state();
        bool watchers_moved = step_watchers();
        if (run.result.failed || turn == plan.max_steps || (halted && !watchers_moved))
            break;
        halted = halted || !step_program();
        if (turn % 64 == 0)
            limits_poll();
    }
    return run.result;
}

RunResult random_run(RunPlan plan) { return make_run(plan, false); }
RunResult random_run_recorded(RunPlan plan) { return make_run(plan, true); }
