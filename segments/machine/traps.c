#include "machine/traps.h"

#include <signal.h>
#include <sys/time.h>

#include "base/pages.h"
#include "machine/heap/history.h"
#include "machine/memory.h"
#include "machine/running.h"

static const char *describe_address(uintptr_t address) {
    enum { NEAR = 1 << 20 };
    if (address < 4096)
        return "access through a null pointer";
    if (address - (CONTEXT_DEAD_LOCAL - NEAR) < (uintptr_t)2 * NEAR)
        return "use of a pointer to a dead local: a segment's locals end at its goto";
    Slot slot = arenas_slot_at(address);
    if (slot.arena)
        return alloc_printf("use after free of a block%s", history_describe(slot));
    if (address < running.stack && address >= running.stack - NEAR)
        return "stack overflow";
    return "access through a wild pointer, or write to read-only memory";
}

static void on_crash(int number, siginfo_t *signal_info, void *context) {
    if (!running.stack) { /* the checker's own crash: let it happen again, unhandled */
        signal(number, SIG_DFL);
        raise(number);
        return;
    }
    Position at = context_position(context);
    Place place = types_place(memory_is_program(at.code) ? at.code : running_code_above(at.frame));
    if (number == SIGFPE)
        fault_set(FAULT_UNDEFINED, place, "division by zero");
    else if (number == SIGSEGV || number == SIGBUS)
        fault_set(FAULT_MEMORY, place, "%s", describe_address((uintptr_t)signal_info->si_addr));
    else
        fault_set(FAULT_ASSERTION, place, number == SIGABRT ? "the program aborts" : "the program traps");
    size_t known = memory_is_program(at.code);
    step.fault.calls[0] = known ? at.code : 0;
    running_calls_above(at.frame, step.fault.calls + known, FAULT_MAX_CALLS - known);
    running_stop(STEP_FAULTED);
}

/* A step is abandoned only in the program's own code, since the machine's may be halfway through an update. */
static void on_tick(int, siginfo_t *, void *context) {
    uintptr_t code = context_position(context).code;
    if (running.stack && ++running.ticks > 1 && memory_is_program(code))
        running_expire(code);
}

/* Handlers leave by switching stacks, not by returning, so they must not block their signals. */
static void handle(int number, void (*handler)(int, siginfo_t *, void *)) {
    struct sigaction action = {.sa_sigaction = handler, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART};
    sigaction(number, &action, nullptr);
}

void traps_open(void) {
    enum { SIGNAL_STACK_SIZE = 1 << 18 };
    sigaltstack(&(stack_t){.ss_sp = pages_reserve(SIGNAL_STACK_SIZE), .ss_size = SIGNAL_STACK_SIZE}, nullptr);
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT};
    for (size_t i = 0; i < COUNT_OF(crashes); i++)
        handle(crashes[i], on_crash);
    handle(SIGVTALRM, on_tick);
    machine_start_clock();
}

void machine_start_clock(void) {
    struct timeval tick = {.tv_usec = 1000000 / TRAPS_TICKS_PER_SECOND};
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){tick, tick}, nullptr);
}
