#include "machine/watchers.h"

#include "machine/continuations.h"
#include "machine/memory.h"
#include "machine/running.h"
#include "machine/tasks.h"

enum { MAX_QUESTIONS = 256 }; /* a step's further ones read whole continuations */

typedef void (*Stub)(void);

static ARRAY(Watcher) watchers;
static ARRAY(Stub) asked_about;

/* A watcher keeps its number in every first state, whichever others that state has. */
static void start_watcher(Watcher watcher, uint32_t continuation) {
    size_t w = 0;
    while (w < watchers.count && (watchers.items[w].property != watcher.property ||
                                  watchers.items[w].index != watcher.index || watchers.items[w].name != watcher.name))
        w++;
    if (w == MAX_WATCHERS)
        fault_raise(FAULT_REFUSED, "the program has more than %d properties", MAX_WATCHERS);
    if (w == watchers.count)
        ARRAY_PUSH(watchers, watcher);
    MEMORY_SET(next[ACTOR_WATCHER + w], continuation);
}

void cbc__watch(cbc__jump first) {
    if (running.actor != ACTOR_MAIN || MEMORY_GET(phase) != PHASE_STARTING)
        fault_raise(FAULT_REFUSED, "cbc_watch can be called only in main, before any task has run");
    uint32_t continuation = tasks_take_call(first, false);
    int index = 0;
    for (size_t w = 0; w < watchers.count; w++)
        index += MEMORY_GET(next[ACTOR_WATCHER + w]) != 0;
    start_watcher((Watcher){first.segment->name, .index = index}, continuation);
}

void watchers_start_formulas(void) {
    ABI_EACH(property, properties) {
        int count = property->count ? property->count() : 1;
        for (int index = 0; index < count; index++)
            start_watcher((Watcher){property->name, property, index, property->flags & CBC__INVARIANT,
                                    property->flags & CBC__QUIET},
                          tasks_take_call(property->start(index), false));
    }
}

int machine_watcher_count(void) { return (int)watchers.count; }
const Watcher *machine_watcher(int watcher) { return &watchers.items[watcher]; }

static bool was_asked_about(Stub stub) {
    ARRAY_EACH(earlier, asked_about)
        if (*earlier == stub)
            return true;
    return false;
}

bool machine_asked_about(const cbc__segment *segment) { return was_asked_about(segment->stub); }
size_t machine_asked_about_count(void) { return asked_about.count; }

static bool is_at(uint64_t number, uintptr_t stub) { return machine_is_at(continuations_get((uint32_t)number), stub); }

int cbc__at(int task, void (*stub)(void)) {
    if (running.actor != ACTOR_MAIN && !was_asked_about(stub))
        ARRAY_PUSH(asked_about, stub);
    if (task < 0 || task >= MAX_TASKS)
        return false;
    if (!running_is_watcher() || step.questions.count == MAX_QUESTIONS)
        return is_at(MEMORY_GET(next[task]), (uintptr_t)stub);
    memory_ask(&registers.next[task], is_at, (uintptr_t)stub);
    return is_at(registers.next[task], (uintptr_t)stub);
}
