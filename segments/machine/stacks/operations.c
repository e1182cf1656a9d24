#include "machine/stacks/operations.h"

#include <stdlib.h>

#include "machine/access.h"
#include "machine/main_task.h"
#include "machine/memory.h"
#include "machine/races/races.h"
#include "machine/running.h"
#include "machine/stacks/frames.h"
#include "machine/tasks.h"

ABI_SECTION(const Operation, operations);

typedef struct {
    uintptr_t arguments[OPERATION_REGISTERS];
    const Operation *operation;
#ifdef __x86_64__
    uintptr_t callee_saved[5];
#else
    uintptr_t callee_saved[19];
#endif
    FrameRecord record;
} Frame;

void operation_begin(Frame *frame);
void *operation_reenter(Frame *frame);

/* operation_enter, given an Operation in a scratch register:
 *     push a Frame; operation_begin(frame); resumed: scrub the stack; return frame->operation->model(arguments);
 * operation_reenter(frame) suspends its caller in context_outer, loads the registers, and goes to `resumed`. */
#ifdef __x86_64__
__asm__(".text\n.globl operation_enter, operation_reenter\n"
        "operation_enter:\n"
        "push %rbp; mov %rsp, %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15\n"
        "push %r11; push %r9; push %r8; push %rcx; push %rdx; push %rsi; push %rdi\n"
        "mov %rsp, %rdi; call operation_begin\n"
        "1: call __fentry__\n"
        "mov (%rsp), %rdi; mov 8(%rsp), %rsi; mov 16(%rsp), %rdx; mov 24(%rsp), %rcx; mov 32(%rsp), %r8\n"
        "mov 40(%rsp), %r9; mov 48(%rsp), %r11; call *(%r11); leave; ret\n"
        "operation_reenter:\n" CONTEXT_SUSPEND_OUTER "mov %rdi, %rsp; lea 96(%rsp), %rbp\n"
        "mov 56(%rsp), %r15; mov 64(%rsp), %r14; mov 72(%rsp), %r13; mov 80(%rsp), %r12; mov 88(%rsp), %rbx; jmp 1b\n");
#else
#define ARGUMENTS(op) op " x0, x1, [sp]\n" op " x2, x3, [sp, 16]\n" op " x4, x5, [sp, 32]\n" op " x6, x7, [sp, 48]\n"
#define CALLEE_SAVED(op)                                                                                             \
    op " x19, x20, [sp, 80]\n" op " x21, x22, [sp, 96]\n" op " x23, x24, [sp, 112]\n" op " x25, x26, [sp, 128]\n" op \
       " x27, x28, [sp, 144]\n" op " d8, d9, [sp, 160]\n" op " d10, d11, [sp, 176]\n" op " d12, d13, [sp, 192]\n" op \
       " d14, d15, [sp, 208]\n"
#define SAVE ARGUMENTS("stp") "stp x17, xzr, [sp, 64]\n" CALLEE_SAVED("stp")
#define CALL_MODEL ARGUMENTS("ldp") "ldr x17, [sp, 64]\n ldr x17, [x17]\n blr x17\n"
#define RELOAD CALLEE_SAVED("ldp")
__asm__(".text\n.globl operation_enter, operation_reenter\n"
        "operation_enter:\n"
        "stp x29, x30, [sp, -16]!\n mov x29, sp\n sub sp, sp, 224\n" SAVE "mov x0, sp\n bl operation_begin\n"
        "1:\n" CALL_MODEL "mov sp, x29\n ldp x29, x30, [sp], 16\n ret\n"
        "operation_reenter:\n" CONTEXT_SUSPEND_OUTER "mov sp, x0\n add x29, sp, 224\n" RELOAD "b 1b\n");
#endif

static Frame *under_way;

const FrameRecord *operations_frame_record(const char *frame) { return &((const Frame *)frame)->record; }

bool operations_preempt(void) {
    ABI_EACH(operation, operations)
        if (operation->kind != OPERATION_OF_THREADS)
            return true;
    return false;
}

[[noreturn]] static void suspend(void) {
    Context abandoned;
    tasks_forbid_suspension();
    running.suspension = (char *)under_way;
    step.last_code = running_code();
    context_switch(&abandoned, context_outer);
    abort();
}

static void note_operation(const Frame *frame) {
    step.operation = frame->operation->name;
    step.operation_code = running_code_above((uintptr_t)&frame->record);
}

static bool counts_in_segment(const Frame *frame) {
    OperationKind kind = frame->operation->kind;
    return kind != OPERATION_OF_THREADS &&
           (kind != OPERATION_VOLATILE || frame->arguments[0] - running.stack >= CONTEXT_STACK_SIZE);
}

/* A thread's plain accesses must still be open when its step ends, so they too make the next operation wait. */
void operation_begin(Frame *frame) {
    for (int spare = frame->operation->registers; spare < OPERATION_REGISTERS; spare++)
        frame->arguments[spare] = 0;
    under_way = frame;
    running_note_depth();
    if (running.actor == ACTOR_MAIN && frame->operation->kind == OPERATION_CREATE)
        main_task_become_thread((char *)frame);
    bool in_thread = tasks_running_kind() != TASK_SEGMENTS;
    if (!running_is_task() || !(in_thread || counts_in_segment(frame)))
        return;
    if (in_thread &&
        frame->operation->kind == OPERATION_CREATE) /* the handle counts as written before the thread starts */
        access_write((void *)frame->arguments[0], sizeof(uintptr_t));
    if (step.operation || (in_thread && races_any_open()))
        suspend();
    note_operation(frame);
}

cbc__jump operations_resume(char *frame) {
    note_operation(under_way = (Frame *)frame);
    running.depth = (uintptr_t)frame;
    return (cbc__jump){operation_reenter(under_way)};
}

/* What a segment did before its first operation stays done, so it then waits as a suspended task. */
void operation_block(const void *mutex, const void *cond) {
    if (running_is_task() && !step.resumed) {
        frames_end_step();
        cells_collect_changes();
        if (step.changes.count)
            suspend();
    }
    running_block(mutex, cond);
}

void operation_continue(const Operation *next) {
    if (!running_is_task()) /* nobody could wake it */
        running_block(nullptr, (const void *)under_way->arguments[0]);
    under_way->operation = next;
    suspend();
}
