#include "machine/heap/allocation.h"

#include <sys/mman.h>

#include "machine/heap/pointers.h"
#include "machine/memory.h"
#include "machine/running.h"

static bool guarding;

/* The freed slots of one arena that an allocation may hand out again. */
static const Arena *searched;
static ARRAY(bool) is_offered;
static uint32_t offered_count;

static void protect(Slot slot, int access) {
    size_t stride = (size_t)1 << slot.arena->stride_bits;
    mprotect(slot.arena->memory.start + slot.index * stride, stride, access);
}

void allocation_guard_freed(bool guard) {
    guarding = guard;
    ARENAS_EACH(arena)
        for (Slot slot = {arena, 0}; slot.index < arena->used; slot.index++)
            if (slot_header(slot)->state == SLOT_FREED)
                protect(slot, guard ? PROT_NONE : PROT_READ | PROT_WRITE);
}

bool allocation_has_freed(void) {
    ARENAS_EACH(arena)
        for (Slot slot = {arena, 0}; slot.index < arena->used; slot.index++)
            if (slot_header(slot)->state == SLOT_FREED)
                return true;
    return false;
}

static void note_if_dangling(uint64_t value) {
    Slot slot = arenas_target(value);
    if (!slot.arena || slot.arena != searched || slot_header(slot)->state != SLOT_FREED || is_offered.items[slot.index])
        return;
    is_offered.items[slot.index] = true;
    offered_count++;
}

/* Marks the freed slots to which a pointer may survive. A step's locals cannot be searched, as leftovers in them would
 * make its choices unrepeatable, so the block that it freed last is taken to be in one. That doubles the step's runs,
 * and is done only a few times. */
static void offer_freed_slots(Arena *arena) {
    enum { MAX_GUESSES = 3 };
    ARRAY_RESERVE(is_offered, arena->used);
    memset(is_offered.items, 0, arena->used);
    searched = arena;
    pointers_visit(note_if_dangling);
    uint32_t in_state = offered_count;
    if (running.guesses < MAX_GUESSES)
        note_if_dangling((uintptr_t)running.last_freed);
    running.guesses += offered_count > in_state;
}

static Slot choose_offered(Arena *arena) {
    int choice = cbc_choose((int)offered_count + 1);
    step.choices.items[step.choices.count - 1].is_reuse = true;
    for (uint32_t index = arena->used; choice && index--;)
        if (is_offered.items[index] && !--choice)
            return (Slot){arena, index};
    return (Slot){};
}

/* A fresh slot, or by a choice any freed one to which a pointer survives. Main's set-up makes no choice. */
static Slot find_slot(Arena *arena) {
    uint32_t limit = (uint32_t)(ARENA_SPAN >> arena->stride_bits), fresh = arena->used;
    bool has_freed = false;
    for (uint32_t index = memory_is_free ? 0 : arena->used; index--;) {
        if (arena->headers[index].state == SLOT_EMPTY)
            fresh = index;
        has_freed |= arena->headers[index].state == SLOT_FREED;
    }
    offered_count = 0;
    if (has_freed)
        offer_freed_slots(arena);
    Slot reused = offered_count ? choose_offered(arena) : (Slot){};
    if (reused.arena)
        return reused;
    for (uint32_t index = 0; fresh == limit && index < limit; index++)
        if (arena->headers[index].state == SLOT_FREED && !(has_freed && is_offered.items[index]))
            fresh = index;
    if (fresh == limit)
        fault_raise(FAULT_REFUSED, "the heap holds more than %u blocks of up to %zu bytes", limit,
                    (size_t)1 << (arena->stride_bits - 2));
    return (Slot){arena, fresh};
}

Slot allocation_choose_slot(Arena *arena) {
    Slot slot = find_slot(arena);
    if (guarding)
        protect(slot, PROT_READ | PROT_WRITE);
    return slot;
}

void allocation_note_free(Slot slot) {
    if (guarding)
        protect(slot, PROT_NONE);
}
