#include "machine/heap/arenas.h"

#include <stdlib.h>
#include <string.h>

#include "base/pages.h"
#include "machine/heap/history.h"
#include "machine/memory.h"

Arena arenas[ARENA_COUNT];
bool arenas_in_use;

static ARRAY(BlockType) types;

static void open_arena(Arena *arena, unsigned stride_bits) {
    size_t slots = ARENA_SPAN >> stride_bits;
    char *start = (char *)ARENA_BASE + ((size_t)(arena - arenas) << 32);
    pages_reserve_at(start, ARENA_SPAN);
    cells_open(&arena->memory, start, ARENA_SPAN, sizeof(uint64_t));
    Header *headers = pages_reserve(slots * sizeof(Header));
    cells_open(&arena->header_memory, headers, slots * sizeof(Header), sizeof(Header));
    arena->header_memory.may_point = false;
    arena->histories = pages_reserve(slots * sizeof(History));
    arena->stride_bits = stride_bits;
    arena->headers = headers;
    arenas_in_use = true;
}

Arena *arenas_choose(size_t size, size_t alignment) {
    unsigned stride_bits = 12;
    for (Arena *arena = arenas; arena < arenas + ARENA_COUNT; arena++, stride_bits += 4) {
        size_t largest = (size_t)1 << (stride_bits - 2);
        if (size > largest || alignment > (arena == arenas ? 64 : 16384))
            continue;
        if (!arena->headers)
            open_arena(arena, stride_bits);
        return arena;
    }
    return nullptr;
}

void arenas_put(Slot slot, Header header, const char *content) {
    Header *old = slot_header(slot);
    char *start = slot_start(slot);
    for (size_t at = 0, end = old->size > header.size ? old->size : header.size; at < end; at += sizeof(uint64_t))
        memory_put(&slot.arena->memory, start + at, content && at < header.size ? memory_word(content + at) : 0);
    memory_put(&slot.arena->header_memory, (char *)old, memory_word((const char *)&header));
    if (slot.index >= slot.arena->used)
        slot.arena->used = slot.index + 1;
}

void arenas_access(Slot slot, const char *address, size_t size, uintptr_t writer) {
    const Header *header = slot_header(slot);
    memory_note(&slot.arena->header_memory, header, sizeof *header, 0);
    size_t offset = (size_t)(address - slot_start(slot));
    if (offset < header->size && size <= header->size - offset) {
        memory_note(&slot.arena->memory, address, size, writer);
        return;
    }
    const char *verb = writer ? "write" : "read";
    if (header->state == SLOT_EMPTY)
        fault_raise(FAULT_MEMORY, "%s through a wild pointer", verb);
    if (header->state == SLOT_FREED)
        fault_raise(FAULT_MEMORY, "use after free: %s of a block%s", verb, history_describe(slot));
    fault_raise(FAULT_MEMORY, "%s of %zu bytes at offset %td, out of the bounds of a block of %u bytes%s", verb, size,
                (ptrdiff_t)offset, header->size, history_describe(slot));
}

void arenas_snapshot(void) {
    ARENAS_EACH(arena) {
        for (Slot slot = {arena, 0}; slot.index < arena->used; slot.index++)
            cells_snapshot(&arena->memory, slot_start(slot), slot_start(slot) + slot_header(slot)->size);
        if (arena->used)
            cells_snapshot(&arena->header_memory, (char *)arena->headers, (char *)(arena->headers + arena->used));
    }
}

const char *arenas_find_writes(uintptr_t writer) {
    enum { MARGIN = 512 }; /* an overrun is looked for this far on each side */
    static const char zeros[MARGIN];
    const char *stray = nullptr;
    ARENAS_EACH(arena) {
        for (Slot slot = {arena, 0}; slot.index < arena->used; slot.index++) {
            const char *start = slot_start(slot), *end = start + slot_header(slot)->size;
            cells_touch_changed(&arena->memory, start - MARGIN, end + MARGIN, writer);
            if (memcmp(start - MARGIN, zeros, MARGIN) != 0 || memcmp(end, zeros, MARGIN) != 0)
                stray = end;
        }
    }
    return stray;
}

static bool look_alike(const Type *a, const Type *b) {
    return a == b || (a->kind == b->kind && a->size == b->size && a->count == b->count && a->name && b->name &&
                      strcmp(a->name, b->name) == 0);
}

uint16_t arenas_number_type(const Type *type) {
    BlockType wanted = {type, nullptr};
    ARRAY_EACH(known, types)
        if (known->type == type)
            return (uint16_t)(known - types.items + 1);
    wanted.mask = types_padding_mask(type);
    ARRAY_EACH(known, types) {
        if (look_alike(known->type, type) &&
            (known->mask && wanted.mask ? memcmp(known->mask, wanted.mask, type->size) == 0
                                        : known->mask == wanted.mask)) {
            free(wanted.mask);
            return (uint16_t)(known - types.items + 1);
        }
    }
    if (types.count == UINT16_MAX)
        fault_raise(FAULT_REFUSED, "blocks are allocated as more than %d types", UINT16_MAX);
    ARRAY_PUSH(types, wanted);
    return (uint16_t)types.count;
}

const BlockType *arenas_type(uint16_t number) {
    static const BlockType none;
    return number ? &types.items[number - 1] : &none;
}
