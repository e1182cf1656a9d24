#include "machine/hooks.h"

#include "base/basics.h"
#include "machine/access.h"
#include "machine/heap/arenas.h"
#include "machine/heap/renaming.h"
#include "machine/memory.h"
#include "machine/races/races.h"
#include "machine/running.h"
#include "machine/stacks/operations.h"
#include "machine/stacks/suspension.h"
#include "machine/tasks.h"

/* Only the compiler calls these, so each is declared where it is defined. */
#define HOOK(name, ...)     \
    void name(__VA_ARGS__); \
    void name(__VA_ARGS__)

#define CALLER ((uintptr_t)__builtin_return_address(0))

INLINE bool is_live_local(const char *address, size_t size) {
    return address > (char *)__builtin_frame_address(0) &&
           (uintptr_t)address <= running.stack + CONTEXT_STACK_SIZE - size;
}

/* These take the common cases of memory_access, and return whether they could. */
INLINE bool note_static(const Region *region, const char *address, size_t size, uintptr_t writer) {
    if (!writer && running.skips_reads) /* bytes in cells are in bounds, as a gap is wider than an access */
        return region->cell_at[address - region->start] && region->cell_at[address + size - 1 - region->start];
    return memory_note_cell(region, address, size, writer) ||
           (size > 1 && cells_touch_existing(region, address, size, writer));
}

INLINE bool note_other(const char *address, size_t size, uintptr_t writer) {
    if (races_are_sought)
        return false;
    if (is_live_local(address, size))
        return true;
    Slot slot = !writer && running.skips_reads ? arenas_slot_at((uintptr_t)address) : (Slot){};
    return slot.arena && address >= slot_start(slot) && address + size <= slot_start(slot) + slot_header(slot)->size;
}

static void go_on_waiting(int patience) { running.patience = patience; }

void hooks_wait(int patience);
OPERATION_ENTRY(hooks_wait, "a wait on plain memory", go_on_waiting, 1, OPERATION_OF_THREADS);

/* A thread that spins on a plain variable is suspended a few times, so that its race is found before it diverges. */
static void read_among_threads(const void *address, size_t size) {
    enum { LONG_WAIT = 1 << 16, MAX_PATIENCE = 64 };
    if (races_repeated_reads() == LONG_WAIT && running.patience < MAX_PATIENCE)
        hooks_wait(running.patience + 1);
    memory_access(address, size, 0);
}

INLINE void note(const void *address, size_t size, uintptr_t writer) {
    bool noted = cells_within(&memory_quick_bss, address)    ? note_static(&memory_quick_bss, address, size, writer)
                 : cells_within(&memory_quick_data, address) ? note_static(&memory_quick_data, address, size, writer)
                                                             : note_other(address, size, writer);
    if (!noted && !writer && races_are_sought)
        read_among_threads(address, size);
    else if (!noted)
        memory_access(address, size, writer);
}

#define ACCESS_HOOKS(prefix, size, function)                                \
    HOOK(prefix##read##size, void *address) { function(address, size, 0); } \
    HOOK(prefix##write##size, void *address) { function(address, size, CALLER); }

#define SIZED_HOOKS(size)             \
    ACCESS_HOOKS(__tsan_, size, note) \
    ACCESS_HOOKS(__tsan_unaligned_, size, memory_access)

SIZED_HOOKS(1)
SIZED_HOOKS(2)
SIZED_HOOKS(4)
SIZED_HOOKS(8)
SIZED_HOOKS(16)

#define EVERY_SIZE(prefix) prefix##1, prefix##2, prefix##4, prefix##8, prefix##16

HookedAccess hooks_access(uintptr_t function) {
    static void (*const hooks[][5])(void *) = {{EVERY_SIZE(__tsan_read)},
                                               {EVERY_SIZE(__tsan_write)},
                                               {EVERY_SIZE(__tsan_unaligned_read)},
                                               {EVERY_SIZE(__tsan_unaligned_write)}};
    for (size_t kind = 0; kind < COUNT_OF(hooks); kind++)
        for (size_t i = 0; i < COUNT_OF(*hooks); i++)
            if ((uintptr_t)hooks[kind][i] == function)
                return (HookedAccess){(size_t)1 << i, kind % 2};
    return (HookedAccess){};
}

HOOK(__tsan_read_range, void *address, long size) { memory_access(address, (size_t)size, 0); }
HOOK(__tsan_write_range, void *address, long size) { memory_access(address, (size_t)size, CALLER); }
HOOK(__tsan_init, void) {}

void cbc__opaque(void) {
    suspension_note_opaque(CALLER);
    tasks_enter_opaque_code();
}

HOOK(__cyg_profile_func_enter, void *, void *) { running_note_depth(); }

HOOK(hooks_leave_function, void) {
    running_note_depth();
    uintptr_t frame = *(const uintptr_t *)__builtin_frame_address(0);
    running.returned = frame > running.returned ? frame : running.returned;
}

/* The end of main is an operation, since other threads may run just before it, while its frame is still there. */
static void leave_main(void) {
    if (running.actor == ACTOR_MAIN)
        renaming_spare_main_frames();
}

OPERATION_ENTRY(hooks_leave_main, "the end of main", leave_main, 0, OPERATION_OF_THREADS);

#ifdef __x86_64__
#define IF_MAIN(symbol, other) "lea cbc__main(%rip), %rax; cmp %rax, %rdi; je " symbol "; jmp " other "\n"
#else
#define IF_MAIN(symbol, other) \
    "adrp x9, cbc__main\n add x9, x9, :lo12:cbc__main\n cmp x9, x0\n b.eq " symbol "\n b " other "\n"
#endif
__asm__(".text\n.globl __cyg_profile_func_exit\n__cyg_profile_func_exit:\n" IF_MAIN("hooks_leave_main",
                                                                                    "hooks_leave_function"));
