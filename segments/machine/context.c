#include "machine/context.h"

#include <ucontext.h>

static_assert(CONTEXT_STACK_SIZE == 0x800000, "the assembly below knows the size of a stack");

Context context_outer;
bool context_scrubs;

#if defined __x86_64__

#define SUSPEND CONTEXT_PUSH "mov %rsp, (%rdi)\n"
#define RESUME "pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp; ret\n"

__asm__(".text\n"
        ".globl context_call, context_switch\n"
        "context_call:\n" SUSPEND "mov %rdi, %rbx; lea 0x800000(%rsi), %rsp; xor %ebp, %ebp\n"
        "call *%rdx; mov (%rbx), %rsp\n" RESUME "context_switch:\n" SUSPEND "mov %rsi, %rsp\n" RESUME);

__asm__(".text\n.globl context_enter\ncontext_enter:\n" CONTEXT_SUSPEND_OUTER
        "mov %rdi, %rsp; mov %rdx, %rdi; xor %ebp, %ebp; xor %ebx, %ebx\n"
        "xor %r12d, %r12d; xor %r13d, %r13d; xor %r14d, %r14d; xor %r15d, %r15d\n"
        "call __fentry__; call *%rsi; mov context_outer(%rip), %rsp\n" RESUME);

/* Each function that is compiled with -pg -mfentry calls this before its prologue. It zeroes the stack downwards until
 * it has passed 512 bytes that were zero already, and changes only %r11. */
__asm__(".lcomm kept_rax, 8\n.text\n.globl __fentry__\n__fentry__:\n"
        "cmpb $0, context_scrubs(%rip); jne 1f; ret\n"
        "1: mov %rax, kept_rax(%rip); lea -8(%rsp), %r11\n"
        "2: movq $0, (%r11); lea -512(%r11), %rax\n"
        "3: sub $8, %r11; cmpq $0, (%r11); jne 2b; cmp %rax, %r11; jne 3b\n"
        "mov kept_rax(%rip), %rax; ret\n");

const uintptr_t *context_frame(Context context) { return ((const uintptr_t **)context)[5]; }

Position context_position(const void *signal_context) {
    const greg_t *registers = ((const ucontext_t *)signal_context)->uc_mcontext.gregs;
    return (Position){(uintptr_t)registers[REG_RIP], (uintptr_t)registers[REG_RBP]};
}

#elif defined __aarch64__

#define SUSPEND CONTEXT_PUSH "str x9, [x0]\n"
#define RESUME CONTEXT_PAIRS("ldp") "add sp, sp, 160\n ret\n"

__asm__(".text\n"
        ".globl context_call, context_switch\n"
        "context_call:\n" SUSPEND "mov x19, x0\n add x1, x1, 0x800000\n mov sp, x1\n mov x29, 0\n"
        "blr x2\n ldr x9, [x19]\n mov sp, x9\n" RESUME "context_switch:\n" SUSPEND "mov sp, x1\n" RESUME);

__asm__(".text\n.globl context_enter\ncontext_enter:\n" CONTEXT_SUSPEND_OUTER "mov sp, x0\n mov x0, x2\n"
        ".irp n, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29\n mov x\\n, 0\n.endr\n"
        ".irp n, 8, 9, 10, 11, 12, 13, 14, 15\n movi d\\n, 0\n.endr\n"
        "blr x1\n adrp x9, context_outer\n ldr x9, [x9, :lo12:context_outer]\n mov sp, x9\n" RESUME);

const uintptr_t *context_frame(Context context) { return ((const uintptr_t **)context)[10]; }

Position context_position(const void *signal_context) {
    const mcontext_t *registers = &((const ucontext_t *)signal_context)->uc_mcontext;
    return (Position){registers->pc, registers->regs[29]};
}

#else
#error "cbc check runs on x86-64 and AArch64"
#endif
