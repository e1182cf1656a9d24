/* operations.h: the atomic, volatile and pthread operations, before which a task may be suspended.
 *
 * The program calls an operation through a few instructions that save its registers in a frame. A step that has had an
 * operation already ends there, before the model has a frame that would become state.
 * The task's next step calls the model. */
#ifndef MACHINE_STACKS_OPERATIONS_H
#define MACHINE_STACKS_OPERATIONS_H

#include "machine/running.h"

typedef enum {
    OPERATION_ANY,
    OPERATION_VOLATILE,   /* it is none in a segment if it is on the segment's own locals */
    OPERATION_OF_THREADS, /* it is none in a segment */
    OPERATION_CREATE,     /* it makes main a thread */
} OperationKind;

typedef struct {
    void (*model)(void);
    const char *name;
    int registers; /* that its arguments take; the others hold leftovers */
    OperationKind kind;
} Operation;

#ifdef __x86_64__
enum { OPERATION_REGISTERS = 6 };
#define OPERATION_JUMP(operation) "lea " operation "(%rip), %r11\n jmp operation_enter\n"
#else
enum { OPERATION_REGISTERS = 8 };
#define OPERATION_JUMP(operation) "adrp x17, " operation "\n add x17, x17, :lo12:" operation "\n b operation_enter\n"
#endif

/* Defines a symbol that the program calls, and the Operation `operation_SYMBOL`. */
#define OPERATION_ENTRY(symbol, name, model, registers, kind)                              \
    [[gnu::section("cbc_operations"), gnu::used, gnu::aligned(8)]]                         \
    const Operation operation_##symbol = {(void (*)(void))(model), name, registers, kind}; \
    __asm__(".pushsection .text\n.balign 4\n.globl " #symbol "\n" #symbol                  \
            ":\n" OPERATION_JUMP("operation_" #symbol) ".popsection")

/* Begins the model of a library function, as MODEL does. */
#define OPERATION(Result, name, registers, ...)                                  \
    static Result model_##name(__VA_ARGS__);                                     \
    OPERATION_ENTRY(libc_##name, #name, model_##name, registers, OPERATION_ANY); \
    static Result model_##name(__VA_ARGS__)

/* For a model that cannot go on yet, and has changed nothing. Either of what it waits for may be null. */
[[noreturn]] void operation_block(const void *mutex, const void *cond);

/* Ends the step within a model. The task's next step calls another, with the same arguments. */
[[noreturn]] void operation_continue(const Operation *next);

/* Whether the program has an operation that can suspend a segment; every threaded program does. */
bool operations_preempt(void);

/* For frames.c: calls the model of a suspended operation, as context_enter calls a function; and the frame record. */
cbc__jump operations_resume(char *frame);
const FrameRecord *operations_frame_record(const char *frame);

#endif
