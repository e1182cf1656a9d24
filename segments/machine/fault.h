/* fault.h: the ways in which a program can go wrong. */
#ifndef MACHINE_FAULT_H
#define MACHINE_FAULT_H

#include "types/types.h"

/* FAULT_REFUSED is not a violation: it says that the program cannot be checked exactly. */
#define FAULT_KINDS(X)        \
    X(ASSERTION, "assertion") \
    X(DEADLOCK, "deadlock")   \
    X(PROPERTY, "property")   \
    X(MEMORY, "memory")       \
    X(UNDEFINED, "undefined") \
    X(LEAK, "leak")           \
    X(DIVERGES, "diverges")   \
    X(EXIT, "exit")           \
    X(MISUSE, "misuse")       \
    X(COVER, "cover")         \
    X(RACE, "race")           \
    X(REFUSED, "error")

#define X(id, name) FAULT_##id,
typedef enum { FAULT_KINDS(X) } FaultKind;
#undef X

enum { FAULT_MAX_CALLS = 24 };

typedef struct {
    FaultKind kind;
    Place place;
    char message[512];
    uintptr_t calls[FAULT_MAX_CALLS]; /* the program's code in each frame, innermost first; then zeros */
} Fault;

/* No step raises this one: it is a fault of a state. */
#define FAULT_OF_DEADLOCK ((Fault){.kind = FAULT_DEADLOCK, .message = "no task can step"})

const char *fault_kind_name(FaultKind kind);

/* Ends the running step with a fault at the program's innermost line, which is found by following frame pointers. */
[[noreturn, gnu::format(printf, 2, 3)]] void fault_raise(FaultKind kind, const char *format, ...);

#endif
