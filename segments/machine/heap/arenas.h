/* arenas.h: where heap blocks lie. Each arena holds blocks up to some size, one to a slot, with wide gaps between:
 *
 *     address = ARENA_BASE + (arena << 32) + slot * stride + about a quarter of the stride
 *
 * The base is a pattern of bits that data is unlikely to have, so a pointer is known by its value, in any type. */
#ifndef MACHINE_HEAP_ARENAS_H
#define MACHINE_HEAP_ARENAS_H

#include "machine/cells.h"

constexpr uintptr_t ARENA_BASE = 0x3da7d05a0000;
constexpr uintptr_t ARENA_SPAN = 1 << 29;
constexpr uintptr_t ARENA_ADDRESS_BITS = ((uintptr_t)1 << 48) - 1;
enum { ARENA_COUNT = 5 };

typedef enum : uint16_t { SLOT_EMPTY, SLOT_LIVE, SLOT_FREED } SlotState;

/* Part of the state. Every byte of a slot that is not in a live block is 0. */
typedef struct {
    uint32_t size;
    uint16_t type; /* see arenas_type */
    SlotState state;
} Header;

typedef struct {
    unsigned serial;
    uintptr_t allocated_by, freed_by;
} History;

typedef ARRAY(uintptr_t) Places; /* in order */

typedef struct {
    Region memory, header_memory;
    Header *headers; /* null until the arena is first used */
    History *histories;
    unsigned stride_bits;
    uint32_t used;          /* no state so far has a block in a slot from here on */
    Places pointer_offsets; /* at which some block here has held a pointer */
} Arena;

extern Arena arenas[ARENA_COUNT];
extern bool arenas_in_use; /* some step has allocated */

#define ARENAS_EACH(arena) for (Arena *arena = arenas; arena < arenas + ARENA_COUNT; arena++)

typedef struct {
    Arena *arena; /* null for none */
    uint32_t index;
} Slot;

static inline Slot arenas_slot_at(uintptr_t address) {
    uintptr_t offset = address - ARENA_BASE;
    if (offset >> 32 >= ARENA_COUNT || (uint32_t)offset >= ARENA_SPAN || !arenas[offset >> 32].headers)
        return (Slot){};
    return (Slot){&arenas[offset >> 32], (uint32_t)offset >> arenas[offset >> 32].stride_bits};
}

static inline Header *slot_header(Slot slot) { return &slot.arena->headers[slot.index]; }

/* Blocks are staggered in the smallest slots, or they would all compete for a few lines of the cache. */
static inline char *slot_start(Slot slot) {
    size_t stride = (size_t)1 << slot.arena->stride_bits, stagger = slot.arena == arenas ? slot.index % 16 * 64 : 0;
    return slot.arena->memory.start + slot.index * stride + stride / 4 + stagger;
}

/* The block that a value points to, if it is a pointer to one. A slot's first bytes do not count, so that an
 * integer with zeros before it is not taken for one. */
static inline Slot arenas_target(uint64_t value) {
    Slot slot = arenas_slot_at(value & ARENA_ADDRESS_BITS);
    bool is_inside = slot.arena && (value - ARENA_BASE) % ((uint64_t)1 << slot.arena->stride_bits) >= 256;
    return is_inside && slot_header(slot)->state != SLOT_EMPTY ? slot : (Slot){};
}

/* The arena for a size and an alignment, or null if they are too large. */
Arena *arenas_choose(size_t size, size_t alignment);

/* Writes a slot as part of the running step: `content`, or zeros if that is null, and then its header. */
void arenas_put(Slot slot, Header header, const char *content);

/* Adds an access to the footprint, or raises its fault. */
void arenas_access(Slot slot, const char *address, size_t size, uintptr_t writer);

void arenas_snapshot(void);

/* As memory_find_writes. */
const char *arenas_find_writes(uintptr_t writer);

/* Numbers for the types that blocks are allocated as; 0 is none. Types that look alike get the same number. */
typedef struct {
    const Type *type;
    unsigned char *mask; /* its bits that are not padding, or null if all count */
} BlockType;

uint16_t arenas_number_type(const Type *type);
const BlockType *arenas_type(uint16_t number);

#endif
