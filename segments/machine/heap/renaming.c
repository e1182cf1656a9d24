#include "machine/heap/renaming.h"

#include <string.h>

#include "machine/heap/history.h"
#include "machine/heap/pointers.h"
#include "machine/memory.h"
#include "machine/races/races.h"
#include "machine/running.h"
#include "machine/tasks.h"

enum { WORD = sizeof(uint64_t) };

typedef struct {
    Slot from, to;
    Header header;
    History history;
    size_t content; /* where its copy is, if it moves */
} Reached;

static ARRAY(Reached) reached;
static size_t walked;
static ARRAY(char) contents;
static ARRAY(uint32_t) numbers[ARENA_COUNT]; /* by slot: 1 + the slot that it moves to, or 0 */
static uint32_t counts[ARENA_COUNT];

static ARRAY(uint64_t) spared;

void renaming_spare_main_frames(void) {
    const char *frames = __builtin_frame_address(0);
    size_t size = CONTEXT_MAIN_STACK + CONTEXT_STACK_SIZE - (uintptr_t)frames;
    spared.count = 0;
    for (size_t offset = 0; (offset = pointers_next(frames, offset, size)) < size; offset += WORD)
        ARRAY_PUSH(spared, memory_word(frames + offset));
}

static uint64_t rename_value(uint64_t value) {
    Slot from = arenas_target(value);
    if (!from.arena)
        return value;
    uint32_t *number = &numbers[from.arena - arenas].items[from.index];
    if (!*number) {
        *number = ++counts[from.arena - arenas];
        ARRAY_PUSH(
            reached,
            (Reached){from, {from.arena, *number - 1}, *slot_header(from), from.arena->histories[from.index], 0});
    }
    return value + (uint64_t)(slot_start((Slot){from.arena, *number - 1}) - slot_start(from));
}

/* A block that stays is changed where it is. One that moves is copied aside, as its new slot may not be free yet. */
static void rename_block(size_t index) {
    Reached block = reached.items[index];
    Arena *arena = block.from.arena;
    char *bytes = slot_start(block.from);
    bool moves = block.from.index != block.to.index;
    if (moves) {
        size_t size = ((size_t)block.header.size + WORD - 1) / WORD * WORD;
        ARRAY_RESERVE(contents, contents.count + size + 1);
        bytes = memcpy(contents.items + contents.count, bytes, size);
        reached.items[index].content = contents.count;
        contents.count += size;
    }
    ARRAY_EACH(offset, arena->pointer_offsets) {
        if (*offset + WORD > block.header.size)
            break;
        uint64_t value = rename_value(memory_word(bytes + *offset));
        if (moves)
            memcpy(bytes + *offset, &value, WORD);
        else
            memory_put(&arena->memory, bytes + *offset, value);
    }
}

static void walk_blocks(void) {
    while (walked < reached.count)
        rename_block(walked++);
}

static void rename_arguments(Actor actor) {
    static ARRAY(char) copy;
    const Continuation *old = machine_continuation(actor);
    if (!old || !old->has_pointers)
        return;
    size_t size = old->size;
    ARRAY_RESERVE(copy, sizeof *old + size);
    Continuation *new = memcpy(copy.items, old, sizeof *old + size);
    for (size_t offset = 0; (offset = pointers_next(new->arguments, offset, size)) < size; offset += WORD)
        memcpy(new->arguments + offset, &(uint64_t){rename_value(memory_word(new->arguments + offset))}, WORD);
    if (memcmp(new->arguments, old->arguments, size) != 0)
        MEMORY_SET(next[actor], continuations_number(new));
}

static bool find_leak(void) {
    ARENAS_EACH(arena) {
        for (Slot slot = {arena, 0}; slot.index < arena->used; slot.index++) {
            if (slot_header(slot)->state != SLOT_LIVE || numbers[arena - arenas].items[slot.index])
                continue;
            fault_set(FAULT_LEAK, types_place(step.last_code), "nothing points any more to a block of %u bytes%s",
                      slot_header(slot)->size, history_describe(slot));
            return true;
        }
    }
    return false;
}

static void move_blocks(void) {
    ARRAY_EACH(block, reached) {
        if (block->from.index == block->to.index)
            continue;
        arenas_put(block->to, block->header, contents.items + block->content);
        if (history_is_kept())
            block->to.arena->histories[block->to.index] = block->history;
    }
    ARENAS_EACH(arena)
        for (Slot slot = {arena, counts[arena - arenas]}; slot.index < arena->used; slot.index++)
            if (slot_header(slot)->state != SLOT_EMPTY)
                arenas_put(slot, (Header){}, nullptr);
}

void renaming_apply(void) {
    reached.count = walked = contents.count = 0;
    for (size_t a = 0; a < ARENA_COUNT; a++) {
        ARRAY_RESERVE(numbers[a], arenas[a].used);
        counts[a] = 0;
        if (arenas[a].used)
            memset(numbers[a].items, 0, arenas[a].used * sizeof(uint32_t));
    }
    ARRAY_EACH(root, pointers_roots)
        if (registers.main || !cells_within(&memory_main_stack, (char *)*root))
            memory_put(memory_region_at((char *)*root), (char *)*root, rename_value(memory_word((char *)*root)));
    walk_blocks();
    for (Actor task = 0; task < machine_task_count(); task++)
        rename_arguments(task);
    if (step.outcome == STEP_FINISHED)
        ARRAY_EACH(pointer, spared)
            rename_value(*pointer);
    walk_blocks();
    if (registers.phase != PHASE_EXITED && find_leak())
        return;
    for (int watcher = 0; watcher < machine_watcher_count(); watcher++)
        rename_arguments(ACTOR_WATCHER + watcher);
    races_rename(rename_value);
    walk_blocks();
    move_blocks();
}
