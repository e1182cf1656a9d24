#include "machine/memory.h"

#include <string.h>

#include "base/pages.h"
#include "machine/access.h"
#include "machine/heap/history.h"
#include "machine/heap/pointers.h"
#include "machine/races/races.h"
#include "machine/running.h"
#include "machine/stacks/frames.h"

ABI_SECTION(char, text);
ABI_SECTION(char, data);
ABI_SECTION(char, bss);
ABI_SECTION(char, const);

enum { MAX_STATIC_BYTES = 1 << 30 };

Registers registers;
Region memory_registers, memory_data, memory_bss, memory_main_stack, memory_quick_data, memory_quick_bss;
bool memory_is_free = true;

const char *memory_open(void) {
    size_t data_size = (uintptr_t)data_stop - (uintptr_t)data_start;
    size_t bss_size = (uintptr_t)bss_stop - (uintptr_t)bss_start;
    if (data_size + bss_size > MAX_STATIC_BYTES)
        return "the program's static variables take more than 1 GiB";
    pages_reserve_at((void *)CONTEXT_STEP_STACK, CONTEXT_STACK_SIZE);
    pages_reserve_at((void *)CONTEXT_MAIN_STACK, CONTEXT_STACK_SIZE + sizeof registers.margin);
    cells_open(&memory_registers, &registers, sizeof registers, sizeof(uint32_t));
    cells_open(&memory_data, data_start, data_size, 0);
    cells_open(&memory_bss, bss_start, bss_size, 0);
    cells_open(&memory_main_stack, (void *)CONTEXT_MAIN_STACK, CONTEXT_STACK_SIZE, sizeof(uint32_t));
    if (!races_are_sought) {
        memory_quick_data = memory_data;
        memory_quick_bss = memory_bss;
    }
    return nullptr;
}

void memory_snapshot(void) {
    cells_snapshot(&memory_registers, memory_registers.start, cells_end(&memory_registers));
    cells_snapshot(&memory_data, memory_data.start, cells_end(&memory_data));
    cells_snapshot(&memory_bss, memory_bss.start, cells_end(&memory_bss));
    cells_snapshot(&memory_main_stack, registers.main, cells_end(&memory_main_stack));
    arenas_snapshot();
    pointers_snapshot();
    history_snapshot();
    memory_is_free = false;
}

bool memory_is_program(uintptr_t code) { return code >= (uintptr_t)text_start && code < (uintptr_t)text_stop; }

const Region *memory_region_at(const void *address) {
    static const Region *const regions[] = {&memory_bss, &memory_data, &memory_main_stack, &memory_registers};
    for (size_t i = 0; i < COUNT_OF(regions); i++)
        if (cells_within(regions[i], address))
            return regions[i];
    Slot slot = arenas_slot_at((uintptr_t)address);
    return slot.arena ? &slot.arena->memory : nullptr;
}

bool memory_is_constant(uintptr_t at) { return at >= (uintptr_t)const_start && at < (uintptr_t)const_stop; }

bool memory_is_owned(const void *address) {
    return memory_region_at(address) || (uintptr_t)address - running.stack < CONTEXT_STACK_SIZE ||
           frames_contain((uintptr_t)address) || memory_is_constant((uintptr_t)address);
}

static const char *verb(uintptr_t writer) { return writer ? "write" : "read"; }

/* The variable that ends or starts nearest to an address in a gap. */
static const char *nearest_name(const char *address) {
    size_t count, best = SIZE_MAX;
    const Variable *variables = types_variables(&count);
    const char *name = "a variable";
    for (const Variable *v = variables; v < variables + count; v++) {
        size_t distance =
            address < v->address ? (size_t)(v->address - address) : (size_t)(address - v->address) - v->size;
        if (distance < best) {
            best = distance;
            name = v->name;
        }
    }
    return name;
}

static void check_variable(const char *address, size_t size, uintptr_t writer) {
    const Variable *variable = types_variable_at(address);
    if (!types_variable_holds(variable, address, size))
        fault_raise(FAULT_MEMORY, "%s of %zu bytes out of the bounds of '%s'", verb(writer), size,
                    variable ? variable->name : nearest_name(address));
}

void memory_check_frames(const char *address, size_t size, uintptr_t writer, const char *lowest, uintptr_t stack) {
    if (address < lowest)
        fault_raise(FAULT_MEMORY, "%s through a pointer to a dead local", verb(writer));
    if (size > stack + CONTEXT_STACK_SIZE - (uintptr_t)address)
        fault_raise(FAULT_MEMORY, "%s of %zu bytes out of the bounds of a local", verb(writer), size);
}

/* Memory outside the state is constant, since no step may write it, so reading it needs no record. Writing a byte
 * back to itself tells a wild pointer, which crashes here, from memory that is valid but not ours to change. */
[[gnu::no_sanitize("null")]] static void check_outside(const void *address, uintptr_t writer) {
    if (!writer || memory_is_free)
        return;
    volatile char *byte = (volatile char *)address;
    *byte = *byte;
    fault_raise(FAULT_REFUSED, "a step writes memory that is not part of the state, such as a library's");
}

/* Returns whether the bytes can ever change. */
static bool use(const void *address, size_t size, uintptr_t writer) {
    uintptr_t at = (uintptr_t)address;
    if (size == 0)
        return false;
    Slot slot = arenas_slot_at(at);
    if (slot.arena) {
        arenas_access(slot, address, size, writer);
    } else if (at - running.stack < CONTEXT_STACK_SIZE) {
        memory_check_frames(address, size, writer, __builtin_frame_address(0), running.stack);
    } else if (cells_within(&memory_bss, address) || cells_within(&memory_data, address)) {
        const Region *region = cells_within(&memory_bss, address) ? &memory_bss : &memory_data;
        if (cells_touch_existing(region, address, size, writer))
            return true;
        check_variable(address, size, writer);
        memory_note(region, address, size, writer);
    } else if (frames_contain(at) || (cells_within(&memory_main_stack, address) && !MEMORY_GET(main))) {
        frames_access(address, size, writer);
    } else if (cells_within(&memory_main_stack, address)) {
        memory_check_frames(address, size, writer, MEMORY_GET(main), CONTEXT_MAIN_STACK);
        memory_note(&memory_main_stack, address, size, writer);
    } else if (memory_is_constant(at)) {
        check_variable(address, size, writer);
        if (writer)
            fault_raise(FAULT_MEMORY, "write to the constant '%s'", types_variable_at(address)->name);
        return false;
    } else {
        check_outside(address, writer);
        return false;
    }
    return true;
}

/* A writer is never 0, even if no frame of the program is running. */
static uintptr_t writing_code(void) {
    uintptr_t code = running_code();
    return code ? code : 1;
}

void memory_access(const void *address, size_t size, uintptr_t writer) {
    running_poll();
    if (use(address, size, writer) && races_are_sought)
        races_note(address, size, writer, true);
}

void access_operand(const void *address, size_t size, bool writes) {
    if (use(address, size, writes ? writing_code() : 0))
        races_note(address, size, writes, false);
}

void access_atomic(const void *address, size_t size, bool writes) {
    races_synchronise(address, false);
    access_operand(address, size, writes);
    races_synchronise(address, writes);
}

const char *memory_find_writes(uintptr_t writer) {
    const char *in_data = cells_touch_changed(&memory_data, memory_data.start, cells_end(&memory_data), writer);
    const char *in_bss = cells_touch_changed(&memory_bss, memory_bss.start, cells_end(&memory_bss), writer);
    const char *in_heap = arenas_find_writes(writer);
    if (running.actor != ACTOR_MAIN && registers.main)
        cells_touch_changed(&memory_main_stack, registers.main, cells_end(&memory_main_stack), writer);
    return in_data ? in_data : in_bss ? in_bss : in_heap;
}

void access_read(const void *address, size_t size) { memory_access(address, size, 0); }

void access_write(void *address, size_t size) { memory_access(address, size, writing_code()); }

/* The string is measured before it is declared. That cannot stray far: a zeroed gap follows every variable. */
size_t access_string(const char *text, size_t limit) {
    if (limit)
        access_read(text, 1);
    size_t length = strnlen(text, limit);
    access_read(text, length + (length < limit));
    return length;
}

void access_everything(void) { running.hidden |= HIDDEN_READS | HIDDEN_WRITES; }

bool access_is_free(void) { return memory_is_free; }
