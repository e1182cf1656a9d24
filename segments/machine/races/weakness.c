#include "machine/races/weakness.h"

#include "base/intern.h"
#include "machine/heap/arenas.h"
#include "machine/races/races.h"
#include "machine/running.h"

typedef struct {
    Actor first;
    bool is_shared, is_written;
} Use;

static Fault weakness;
static InternTable bytes;
static ARRAY(Use) uses;

const Fault *machine_weakness(void) { return *weakness.message ? &weakness : nullptr; }

static bool matters(void) { return races_are_sought && running_is_task() && !machine_weakness(); }

void weakness_note_order(int memory_order) {
    enum { ORDER_BITS = 0x7fff }; /* the rest are hints */
    if ((memory_order & ORDER_BITS) != __ATOMIC_SEQ_CST && matters())
        weakness = (Fault){.place = types_place(running_code()), .message = "an atomic operation has a weaker order"};
}

/* A block's address changes from state to state, so the blocks of an arena count as one. */
static uintptr_t lasting_name(const char *byte) {
    Slot slot = arenas_slot_at((uintptr_t)byte);
    return (uintptr_t)(slot.arena ? slot.arena->memory.start + (byte - slot_start(slot)) : byte);
}

void weakness_note_volatile(const void *address, size_t size, bool writes) {
    for (size_t i = 0; i < size && matters(); i++) {
        uint32_t number = intern(&bytes, &(uintptr_t){lasting_name((const char *)address + i)}, sizeof(uintptr_t));
        if (number > uses.count)
            ARRAY_PUSH(uses, (Use){.first = running.actor});
        Use *use = &uses.items[number - 1];
        use->is_shared |= use->first != running.actor;
        use->is_written |= writes;
        if (use->is_shared && use->is_written)
            weakness = (Fault){.place = types_place(running_code()), .message = "a volatile object may be shared"};
    }
}
