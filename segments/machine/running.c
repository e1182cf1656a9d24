#include "machine/running.h"

#include <stdlib.h>

#include "machine/access.h"
#include "machine/memory.h"
#include "machine/traps.h"

enum { MAX_STEP_SECONDS = 4 }; /* a step that takes longer is taken never to end */

Running running;

void running_stop(StepOutcome outcome) {
    Context abandoned;
    step.outcome = outcome;
    context_switch(&abandoned, running.checker);
    abort();
}

void running_block(const void *mutex, const void *cond) {
    step.mutex = mutex;
    step.cond = cond;
    step.last_code = running_code();
    running_stop(STEP_BLOCKED);
}

const FrameRecord *running_program_record(const FrameRecord *record, uintptr_t stack) {
    for (; (uintptr_t)record - stack <= CONTEXT_STACK_SIZE - sizeof *record && (uintptr_t)record % sizeof(void *) == 0;
         record = record->caller) {
        if (memory_is_program(record->return_address))
            return record;
        if (record->caller <= record)
            break;
    }
    return nullptr;
}

void running_calls_above(uintptr_t frame, uintptr_t *calls, size_t room) {
    RUNNING_EACH_RECORD(record, (const FrameRecord *)frame, running.stack) {
        *calls++ = record->return_address - 1;
        if (!--room)
            break;
    }
}

uintptr_t running_code_above(uintptr_t frame) {
    uintptr_t code = 0;
    running_calls_above(frame, &code, 1);
    return code;
}

void running_expire(uintptr_t code) {
    if (running.interrupted)
        running_stop(STEP_INTERRUPTED);
    if (memory_is_free || running.ticks < MAX_STEP_SECONDS * TRAPS_TICKS_PER_SECOND)
        return;
    fault_set(FAULT_DIVERGES, types_place(code ? code : running_code()), "the step has not ended after %d seconds",
              MAX_STEP_SECONDS);
    running_stop(STEP_FAULTED);
}

void machine_interrupt(bool set) {
    running.interrupted = set;
    if (set && memory_is_free && running.stack) /* main may be waiting for input, and then no tick comes */
        running_stop(STEP_INTERRUPTED);
}

void access_print(const char *text, size_t size) {
    enum { MAX_KEPT = 1 << 20 };
    if (size == 0 || step.output.count > MAX_KEPT)
        return;
    ARRAY_RESERVE(step.output, step.output.count + size);
    memcpy(step.output.items + step.output.count, text, size);
    step.output.count += size;
}
