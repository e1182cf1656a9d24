#include "machine/stacks/dead_slots.h"

#include <stdlib.h>
#include <string.h>

#include "base/intern.h"
#include "machine/hooks.h"
#include "machine/stacks/instruction.h"

enum { MAX_WORK = 1 << 26 }; /* instructions times stores, for one return address */

typedef struct {
    FrameSlot slot;
    bool is_aggregate;
} Local;

/* One frame, as it is being studied. */
typedef struct {
    const char *frame;
    bool in_scope; /* of the variables being listed */
    ARRAY(Local) locals;
    ARRAY(Instruction) code;
    FrameSlots escaped, dead, unshared;
} Study;

static bool overlap(FrameSlot a, FrameSlot b) {
    return a.offset < b.offset + (ptrdiff_t)b.size && b.offset < a.offset + (ptrdiff_t)a.size;
}

static bool covers(FrameSlot outer, FrameSlot inner) {
    return outer.offset <= inner.offset && inner.offset + (ptrdiff_t)inner.size <= outer.offset + (ptrdiff_t)outer.size;
}

static bool overlaps_any(const FrameSlots *slots, FrameSlot slot) {
    ARRAY_EACH(other, *slots)
        if (overlap(*other, slot))
            return true;
    return false;
}

static FrameSlot slot_of(const Instruction *instruction) {
    return (FrameSlot){.offset = instruction->offset, .size = instruction->width};
}

static void add_local(const Variable *variable, void *context) {
    Study *study = context;
    TypeKind kind = variable->type->kind;
    Local local = {{variable->address - study->frame, variable->size, study->in_scope, !study->in_scope},
                   kind == TYPE_ARRAY || kind == TYPE_STRUCT || kind == TYPE_UNION || kind == TYPE_BYTES};
    ARRAY_PUSH(study->locals, local);
    if (!study->in_scope)
        ARRAY_PUSH(study->dead, local.slot);
    else if (strncmp(variable->name, "__atomic_", strlen("__atomic_")) == 0)
        ARRAY_PUSH(study->unshared, local.slot);
    if (local.is_aggregate)
        ARRAY_PUSH(study->escaped, local.slot);
}

/* The link step makes these stubs for a program that calls setjmp. */
[[gnu::weak]] extern char setjmp_stub[] __asm__("cbc__import_setjmp");
[[gnu::weak]] extern char bare_setjmp_stub[] __asm__("cbc__import__setjmp");
[[gnu::weak]] extern char sigsetjmp_stub[] __asm__("cbc__import___sigsetjmp");

static bool returns_twice(const char *callee) {
    return callee == setjmp_stub || callee == bare_setjmp_stub || callee == sigsetjmp_stub;
}

static bool read_code(Study *study, const Function *function) {
#ifdef __x86_64__
    Instruction next;
    for (uintptr_t address = function->start; address < function->end; address += next.size) {
        if (!instruction_decode(address, &next) || (next.flow == FLOW_CALL && returns_twice((const char *)next.target)))
            return false;
        ARRAY_PUSH(study->code, next);
    }
#endif
    return study->code.count;
}

/* What an address in the frame may be used to reach: its variable, or else all that lies between two variables. */
static FrameSlot reach_of(const Study *study, ptrdiff_t offset) {
    ptrdiff_t low = INT32_MIN, high = INT32_MAX;
    ARRAY_EACH(local, study->locals) {
        ptrdiff_t start = local->slot.offset, end = start + (ptrdiff_t)local->slot.size;
        if (start <= offset && offset < end)
            return local->slot;
        low = end <= offset && end > low ? end : low;
        high = start > offset && start < high ? start : high;
    }
    return (FrameSlot){.offset = low, .size = (size_t)(high - low)};
}

static int by_address(const void *address, const void *instruction) {
    uintptr_t wanted = *(const uintptr_t *)address, found = ((const Instruction *)instruction)->address;
    return (wanted > found) - (wanted < found);
}

static const Instruction *instruction_at(const Study *study, uintptr_t address) {
    return bsearch(&address, study->code.items, study->code.count, sizeof(Instruction), by_address);
}

/* Whether some path from an instruction reads the slot before it overwrites it, or leaves the function by a jump. */
static bool is_live(const Study *study, FrameSlot slot, const Instruction *first) {
    static ARRAY(const Instruction *) pending;
    static ARRAY(bool) seen;
    ARRAY_RESERVE(seen, study->code.count);
    memset(seen.items, false, study->code.count);
    pending.count = 0;
    for (ARRAY_PUSH(pending, first); pending.count;) {
        const Instruction *next = pending.items[--pending.count], *end = study->code.items + study->code.count;
        if (!next)
            return true;
        for (; next < end && !seen.items[next - study->code.items]; next++) {
            seen.items[next - study->code.items] = true;
            if (next->use == USE_READ && overlap(slot_of(next), slot))
                return true;
            if (next->flow == FLOW_BRANCH || next->flow == FLOW_JUMP)
                ARRAY_PUSH(pending, instruction_at(study, next->target));
            if (next->flow >= FLOW_JUMP || (next->use == USE_STORE && covers(slot_of(next), slot)))
                break;
        }
    }
    return false;
}

/* Temporaries of several sizes may share a slot, so a part of it can be dead by itself. */
static void add_if_dead(Study *study, FrameSlot slot, const Instruction *next) {
    ARRAY_EACH(dead, study->dead)
        if (covers(*dead, slot))
            return;
    if (!is_live(study, slot, next)) {
        ARRAY_PUSH(study->dead, slot);
    } else if (!slot.in_scope && slot.size > 1) {
        slot.size /= 2;
        add_if_dead(study, slot, next);
        slot.offset += (ptrdiff_t)slot.size;
        add_if_dead(study, slot, next);
    }
}

/* GCC reports the accesses to its atomic temporaries as: lea SLOT, %rax; mov %rax, %rdi; call HOOK. */
static bool only_tells_hook(const Study *study, const Instruction *lea) {
    const uint8_t *bytes = (const uint8_t *)lea->address;
    return lea + 2 < study->code.items + study->code.count && memcmp(bytes, "\x48\x8d", 2) == 0 &&
           (bytes[2] == 0x45 || bytes[2] == 0x85) && memcmp(bytes + lea->size, "\x48\x89\xc7", 3) == 0 &&
           lea[2].flow == FLOW_CALL && hooks_access(lea[2].target).size;
}

static void add_dead_stores(Study *study, uintptr_t return_address) {
    size_t stores = 0;
    ARRAY_EACH(instruction, study->code) {
        stores += instruction->use == USE_STORE;
        if (instruction->use == USE_ADDRESS && !only_tells_hook(study, instruction))
            ARRAY_PUSH(study->escaped, reach_of(study, instruction->offset));
    }
    if (stores * study->code.count > MAX_WORK)
        return;
    ARRAY_EACH(store, study->code) {
        FrameSlot slot = slot_of(store);
        if (store->use != USE_STORE || slot.offset >= 0 || overlaps_any(&study->escaped, slot))
            continue;
        ARRAY_EACH(local, study->locals)
            slot.in_scope |= local->slot.in_scope && overlap(local->slot, slot);
        add_if_dead(study, slot, instruction_at(study, return_address));
    }
}

static FrameFacts find_dead_slots(uintptr_t return_address, char *frame) {
    Study study = {.frame = frame};
    uintptr_t call = return_address - 1;
    types_locals_out_of_scope(call, frame, add_local, &study);
    study.in_scope = true;
    bool is_read = types_locals(call, frame, add_local, &study) && read_code(&study, types_function_at(call));
    if (is_read)
        add_dead_stores(&study, return_address);
    FrameSlots lendable = {};
    ARRAY_EACH(local, study.locals)
        if (local->slot.in_scope && !overlaps_any(&study.unshared, local->slot) &&
            (!is_read || overlaps_any(&study.escaped, local->slot)))
            ARRAY_PUSH(lendable, local->slot);
    free(study.locals.items);
    free(study.code.items);
    free(study.escaped.items);
    return (FrameFacts){study.dead, lendable, study.unshared};
}

FrameFacts dead_slots_at(uintptr_t return_address, char *frame) {
    static InternTable addresses;
    static ARRAY(FrameFacts) known;
    uint32_t number = intern(&addresses, &return_address, sizeof return_address);
    if (number > known.count) {
        FrameFacts found = find_dead_slots(return_address, frame);
        ARRAY_PUSH(known, found);
    }
    return known.items[number - 1];
}
