#include "machine/fault.h"

#include <stdarg.h>
#include <stdio.h>

#include "machine/running.h"

const char *fault_kind_name(FaultKind kind) {
#define X(id, name) name,
    static const char *const names[] = {FAULT_KINDS(X)};
#undef X
    return names[kind];
}

[[gnu::format(printf, 3, 0)]] static void record(FaultKind kind, Place place, const char *format, va_list arguments) {
    step.outcome = STEP_FAULTED;
    step.fault.kind = kind;
    step.fault.place = place;
    memset(step.fault.calls, 0, sizeof step.fault.calls);
    running_calls_above((uintptr_t)__builtin_frame_address(0), step.fault.calls, FAULT_MAX_CALLS);
    vsnprintf(step.fault.message, sizeof step.fault.message, format, arguments);
}

void fault_set(FaultKind kind, Place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    record(kind, place, format, arguments);
    va_end(arguments);
}

void fault_raise(FaultKind kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    record(kind, types_place(running_code()), format, arguments);
    va_end(arguments);
    running_stop(STEP_FAULTED);
}
