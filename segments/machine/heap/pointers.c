#include "machine/heap/pointers.h"

#include <string.h>

#include "machine/memory.h"
#include "machine/running.h"
#include "machine/tasks.h"

/* Every pointer of interest has 0x3c or 0x3d in this byte, which is what a scan looks for. */
enum { WORD = sizeof(uint64_t), MARKED_BYTE = 5, HEAP_MARK = 0x3d };
static_assert(ARENA_BASE >> 40 == HEAP_MARK && CONTEXT_STEP_STACK >> 40 == (HEAP_MARK ^ 1), "the marks");

Places pointers_roots;

static inline bool has_mark(uint64_t bytes) {
    const uint64_t ones = UINT64_MAX / UINT8_MAX;
    bytes = (bytes | ones) ^ HEAP_MARK * ones;
    return (bytes - ones) & ~bytes & ones << 7;
}

/* Whether a pointer of interest may overlap the bytes of a cell. Each region has room for the reads on both sides. */
static inline bool may_overlap_pointer(const char *cell, size_t size) {
    return has_mark(memory_word(cell - 2)) || has_mark(memory_word(cell + size - 3));
}

/* Only the part of the stack that the step has used counts, so that data is seldom mistaken for such a pointer. */
static bool is_local(uint64_t value) {
    return running.top != CONTEXT_MAIN_STACK + CONTEXT_STACK_SIZE &&
           (value & ARENA_ADDRESS_BITS) - running.depth < running.top - running.depth;
}

static bool is_in_heap(uint64_t value) { return arenas_slot_at(value & ARENA_ADDRESS_BITS).arena; }

static void add_place(Places *places, uintptr_t place) {
    size_t low = 0;
    for (size_t high = places->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (places->items[middle] == place)
            return;
        if (places->items[middle] < place)
            low = middle + 1;
        else
            high = middle;
    }
    ARRAY_RESERVE(*places, places->count + 1);
    memmove(places->items + low + 1, places->items + low, (places->count++ - low) * sizeof place);
    places->items[low] = place;
}

static void learn_place(const char *address) {
    Slot slot = arenas_slot_at((uintptr_t)address);
    if (slot.arena)
        add_place(&slot.arena->pointer_offsets, (uintptr_t)(address - slot_start(slot)));
    else
        add_place(&pointers_roots, (uintptr_t)address);
}

size_t pointers_next(const char *bytes, size_t offset, size_t size) {
    for (; offset + WORD <= size; offset++) {
        const char *mark = memchr(bytes + offset + MARKED_BYTE, HEAP_MARK, size - WORD + 1 - offset);
        if (!mark)
            break;
        offset = (size_t)(mark - MARKED_BYTE - bytes);
        if (is_in_heap(memory_word(bytes + offset)))
            return offset;
    }
    return size;
}

static void learn_all(char *bytes, size_t size) {
    for (size_t offset = 0; (offset = pointers_next(bytes, offset, size)) < size; offset += WORD)
        learn_place(bytes + offset);
}

void pointers_snapshot(void) {
    if (!arenas_in_use)
        return;
    learn_all(memory_data.start, memory_data.size);
    learn_all(memory_bss.start, memory_bss.size);
    learn_all(registers.main, CONTEXT_MAIN_STACK + CONTEXT_STACK_SIZE - (uintptr_t)registers.main);
    ARENAS_EACH(arena)
        for (Slot slot = {arena, 0}; slot.index < arena->used; slot.index++)
            learn_all(slot_start(slot), slot_header(slot)->size);
}

bool pointers_review_arguments(char *bytes, size_t size) {
    bool into_heap = false;
    for (size_t offset = 0; offset + WORD <= size; offset++) {
        if ((bytes[offset + MARKED_BYTE] | 1) != HEAP_MARK)
            continue;
        if (is_local(memory_word(bytes + offset)))
            memcpy(bytes + offset, &(uint64_t){CONTEXT_DEAD_LOCAL}, WORD);
        into_heap |= is_in_heap(memory_word(bytes + offset));
    }
    return into_heap;
}

static bool fits_a_pointer(const char *address) {
    Slot slot = arenas_slot_at((uintptr_t)address);
    if (slot.arena)
        return address >= slot_start(slot);
    if (!cells_within(&memory_data, address) && !cells_within(&memory_bss, address))
        return memory_region_at(address);
    const Variable *variable = types_variable_at(address);
    return variable && address + WORD <= variable->address + variable->size;
}

static void review_cell(Cell cell) {
    for (ptrdiff_t at = 1 - WORD; at < (ptrdiff_t)cell.size; at++) {
        if ((cell.address[at + MARKED_BYTE] | 1) != HEAP_MARK && cell.mirror[at + MARKED_BYTE] != HEAP_MARK)
            continue;
        uint64_t value = memory_word(cell.address + at), old = memory_word(cell.mirror + at);
        if (value == old || !fits_a_pointer(cell.address + at))
            continue;
        if (is_local(value))
            memory_put(memory_region_at(cell.address), cell.address + at, CONTEXT_DEAD_LOCAL);
        if (is_in_heap(value))
            learn_place(cell.address + at);
        running.reshaped |= is_in_heap(value) || is_in_heap(old);
    }
}

/* Padding in a block is kept at zero, so that it splits no state. */
static void clear_padding(Slot slot, const Cell *cell) {
    const BlockType *block = arenas_type(slot_header(slot)->type);
    size_t offset = (size_t)(cell->address - slot_start(slot));
    for (size_t i = 0; block->mask && i < cell->size && offset + i < slot_header(slot)->size; i++)
        cell->address[i] = (char)(cell->address[i] & block->mask[(offset + i) % block->type->size]);
}

static bool same_pointers(const Continuation *a, const Continuation *b) {
    size_t a_size = a && a->has_pointers ? a->size : 0, b_size = b && b->has_pointers ? b->size : 0;
    for (size_t i = 0, j = 0; a_size || b_size; i += WORD, j += WORD) {
        i = a_size ? pointers_next(a->arguments, i, a_size) : 0;
        j = b_size ? pointers_next(b->arguments, j, b_size) : 0;
        if (i == a_size || j == b_size)
            return i == a_size && j == b_size;
        if (memory_word(a->arguments + i) != memory_word(b->arguments + j))
            return false;
    }
    return true;
}

static void review_continuation(const Cell *cell) {
    running.reshaped |=
        !same_pointers(continuations_get(*(uint32_t *)cell->address), continuations_get(*(uint32_t *)cell->mirror));
}

/* With no heap there are only new pointers to locals to find, and the step has written their marks. */
static void review_for_locals(void) {
    for (size_t i = 0; i < cells_written.count; i++) {
        const Cell *cell = &cells.items[cells_written.items[i]];
        if (has_mark(cells_load(cell->address, cell->size)) && machine_cell_actor(cells_written.items[i]) < 0)
            review_cell(*cell);
    }
}

void pointers_review_writes(void) {
    if (!arenas_in_use) {
        review_for_locals();
        return;
    }
    for (size_t i = 0; i < cells_written.count; i++) { /* the list may grow, and the cells move */
        const Cell *cell = &cells.items[cells_written.items[i]];
        if ((uintptr_t)cell->address - (uintptr_t)registers.next < sizeof registers.next) {
            review_continuation(cell);
            continue;
        }
        Slot slot = arenas_slot_at((uintptr_t)cell->address);
        if (slot.arena)
            clear_padding(slot, cell);
        if (cell->may_point &&
            (may_overlap_pointer(cell->address, cell->size) || may_overlap_pointer(cell->mirror, cell->size)))
            review_cell(*cell);
    }
}

static void visit_arguments(const Continuation *continuation, void (*visit)(uint64_t value)) {
    size_t size = continuation && continuation->has_pointers ? continuation->size : 0;
    for (size_t offset = 0; size && (offset = pointers_next(continuation->arguments, offset, size)) < size;
         offset += WORD)
        visit(memory_word(continuation->arguments + offset));
}

static void visit_known_places(void (*visit)(uint64_t value)) {
    ARRAY_EACH(root, pointers_roots)
        if ((running.actor != ACTOR_MAIN && registers.main) || !cells_within(&memory_main_stack, (char *)*root))
            visit(memory_word((char *)*root));
    ARENAS_EACH(arena)
        for (Slot holder = {arena, 0}; holder.index < arena->used; holder.index++)
            ARRAY_EACH(offset, arena->pointer_offsets) {
                if (*offset + WORD > slot_header(holder)->size)
                    break;
                visit(memory_word(slot_start(holder) + *offset));
            }
}

void pointers_visit(void (*visit)(uint64_t value)) {
    ARRAY_EACH(id, cells_written) {
        const Cell *cell = &cells.items[*id];
        if (!cell->may_point || !may_overlap_pointer(cell->address, cell->size))
            continue;
        for (ptrdiff_t at = 1 - WORD; at < (ptrdiff_t)cell->size; at++)
            if (cell->address[at + MARKED_BYTE] == HEAP_MARK)
                visit(memory_word(cell->address + at));
    }
    visit_known_places(visit);
    for (Actor task = 0; task < machine_task_count(); task++)
        visit_arguments(machine_continuation(task), visit);
    for (int watcher = 0; watcher < machine_watcher_count(); watcher++)
        visit_arguments(machine_continuation(ACTOR_WATCHER + watcher), visit);
}
