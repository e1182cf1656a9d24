/* context.h: the stacks that the program runs on, and moving between them and the checker's.
 * They lie at fixed addresses, so that a state means the same in every run and every worker. */
#ifndef MACHINE_CONTEXT_H
#define MACHINE_CONTEXT_H

#include <stdint.h>

constexpr uintptr_t CONTEXT_STACK_SIZE = 8 << 20;
constexpr uintptr_t CONTEXT_STEP_STACK = 0x3cb010600000;
constexpr uintptr_t CONTEXT_DEAD_LOCAL = 0x3cb038000000; /* nothing is mapped near it */
constexpr uintptr_t CONTEXT_MAIN_STACK = 0x3cb020000000;
constexpr uintptr_t CONTEXT_TASK_STACKS = 0x3cb140600000;
constexpr uintptr_t CONTEXT_TASK_STRIDE = 2 * CONTEXT_STACK_SIZE;

/* A suspended computation: its stack pointer, with the callee-saved registers just above it. */
typedef char *Context;

/* Suspends the caller in `save`, and calls `function` on the stack that starts at `stack`. Returns when that does, or
 * when someone switches to `*save`. */
void context_call(Context *save, uintptr_t stack, void (*function)(void));

/* Suspends the caller in `save`, and resumes `next`. */
void context_switch(Context *save, Context next);

/* Suspends the caller in context_outer, and calls `function` with clean registers on a stack whose top is `base`. When
 * that returns, perhaps in a later step, whoever is then in context_outer is resumed with its result. */
extern Context context_outer;
void *context_enter(char *base, void (*function)(void), const void *argument);

/* While this is set, each of the program's functions first zeroes the stack below it. What the machine's own calls left
 * there would otherwise show through the unused slots of its frame, and make equal states differ. Only on x86-64. */
extern bool context_scrubs;

/* Instructions that push the callee-saved registers, and that suspend their function in context_outer. */
#ifdef __x86_64__
#define CONTEXT_PUSH "push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15\n"
#define CONTEXT_SUSPEND_OUTER CONTEXT_PUSH "mov %rsp, context_outer(%rip)\n"
#else
#define CONTEXT_PAIRS(op)                                                                                         \
    op " x19, x20, [sp]\n" op " x21, x22, [sp, 16]\n" op " x23, x24, [sp, 32]\n" op " x25, x26, [sp, 48]\n" op    \
       " x27, x28, [sp, 64]\n" op " x29, x30, [sp, 80]\n" op " d8, d9, [sp, 96]\n" op " d10, d11, [sp, 112]\n" op \
       " d12, d13, [sp, 128]\n" op " d14, d15, [sp, 144]\n"
#define CONTEXT_PUSH "sub sp, sp, 160\n" CONTEXT_PAIRS("stp") "mov x9, sp\n"
#define CONTEXT_SUSPEND_OUTER CONTEXT_PUSH "adrp x10, context_outer\n str x9, [x10, :lo12:context_outer]\n"
#endif

/* The frame pointer of a suspended computation. */
const uintptr_t *context_frame(Context context);

/* Where a signal found the processor, given the handler's third argument. */
typedef struct {
    uintptr_t code, frame;
} Position;

Position context_position(const void *signal_context);

#endif
