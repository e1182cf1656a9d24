#include "machine/heap/heap.h"

#include <stdlib.h>

#include "machine/access.h"
#include "machine/heap/allocation.h"
#include "machine/heap/history.h"
#include "machine/memory.h"
#include "machine/running.h"

void *cbc__typed(void *block, const void *shape) {
    const Variable *pointer = shape ? types_variable_at(shape) : nullptr;
    const Type *type = pointer && pointer->type->kind == TYPE_POINTER ? pointer->type->target : nullptr;
    Slot slot = arenas_slot_at((uintptr_t)block);
    if (!type || !type->size || !slot.arena || block != slot_start(slot) || slot_header(slot)->size % type->size)
        return block;
    memory_note(&slot.arena->header_memory, slot_header(slot), sizeof(Header), running_code());
    slot_header(slot)->type = arenas_number_type(type);
    return block;
}

void *heap_allocate(size_t size, size_t alignment) {
    running_poll();
    Arena *arena = arenas_choose(size, alignment);
    if (!arena)
        fault_raise(FAULT_REFUSED, "a block of %zu bytes is more than the 64 MiB that can be checked", size);
    running.reshaped = true;
    Slot slot = allocation_choose_slot(arena);
    arenas_put(slot, (Header){.size = (uint32_t)size, .state = SLOT_LIVE}, nullptr);
    history_note_allocation(slot);
    return slot_start(slot);
}

static Slot slot_of_block(void *block) {
    Slot slot = arenas_slot_at((uintptr_t)block);
    running.reshaped = true;
    if (!slot.arena && !memory_is_owned(block))
        access_write(block, 1); /* tells a wild pointer from a library's own block */
    if (!slot.arena || slot_header(slot)->state == SLOT_EMPTY)
        fault_raise(FAULT_MEMORY, "free of a pointer that was not allocated");
    if (slot_header(slot)->state == SLOT_FREED)
        fault_raise(FAULT_MEMORY, "double free of a block%s", history_describe(slot));
    if (block != slot_start(slot))
        fault_raise(FAULT_MEMORY, "free of a pointer into the middle of a block%s", history_describe(slot));
    return slot;
}

size_t heap_size(void *block) { return slot_header(slot_of_block(block))->size; }

void heap_free(void *block) {
    if (memory_is_free && !memory_is_owned(block)) { /* a library allocated it for main */
        free(block);
        return;
    }
    Slot slot = slot_of_block(block);
    arenas_put(slot, (Header){.state = SLOT_FREED}, nullptr);
    history_note_free(slot);
    running.last_freed = block;
    allocation_note_free(slot);
}

bool heap_is_used(void) { return arenas_in_use; }

bool heap_contains(const void *address) { return arenas_slot_at((uintptr_t)address).arena; }

bool heap_block_at(uintptr_t pointer, HeapBlock *block) {
    Slot slot = arenas_target(pointer);
    if (!slot.arena)
        return false;
    const Header *header = slot_header(slot);
    const History *history = &slot.arena->histories[slot.index];
    *block = (HeapBlock){slot_start(slot),
                         header->size,
                         header->state == SLOT_FREED,
                         arenas_type(header->type)->type,
                         history->serial,
                         types_place(history->allocated_by),
                         types_place(history->freed_by)};
    return true;
}
