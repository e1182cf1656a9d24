#include "machine/inspection.h"

#include <link.h>
#include <sys/auxv.h>

#include "machine/continuations.h"
#include "machine/heap/arenas.h"
#include "machine/memory.h"
#include "machine/races/races.h"
#include "machine/stacks/frames.h"

bool inspection_applies(void) {
#ifdef __x86_64__
    return !arenas_in_use && !frames_in_use && !races_are_sought;
#else
    return false;
#endif
}

static CellId cell_in(const Region *region, const void *byte) {
    return cells_within(region, byte) ? region->cell_at[(const char *)byte - region->start] : 0;
}

CellId inspection_static_cell(uintptr_t address) {
    return cell_in(&memory_data, (void *)address) | cell_in(&memory_bss, (void *)address);
}

CellId inspection_continuation_cell(Actor actor) { return cell_in(&memory_registers, &registers.next[actor]); }
CellId inspection_phase_cell(void) { return cell_in(&memory_registers, &registers.phase); }
uint64_t inspection_running_phase(void) { return PHASE_RUNNING; }

CellShape inspection_shape(CellId id) {
    const Cell *cell = &cells.items[id];
    return (CellShape){(uintptr_t)cell->address, cell->size, cell->mask, cell->padding};
}

const Continuation *inspection_continuation(uint64_t value) {
    return value <= continuations_count() ? continuations_get((uint32_t)value) : nullptr;
}

const unsigned char *inspection_argument_mask(const cbc__segment *segment) {
    return continuations_argument_mask(segment);
}

bool inspection_is_program(uintptr_t code) { return memory_is_program(code); }
HookedAccess inspection_access(uintptr_t function) { return hooks_access(function); }

/* A constant that has a name has bounds too. A literal has only to lie in the executable's read-only memory. */
bool inspection_is_constant(uintptr_t address, size_t size) {
    if (memory_is_constant(address))
        return types_variable_holds(types_variable_at((char *)address), (char *)address, size);
    const ElfW(Phdr) *parts = (const void *)getauxval(AT_PHDR), *end = parts + getauxval(AT_PHNUM);
    for (const ElfW(Phdr) *part = parts; part < end; part++)
        if (part->p_type == PT_LOAD && part->p_flags == PF_R && address - part->p_vaddr < part->p_memsz)
            return size <= part->p_memsz - (address - part->p_vaddr);
    return false;
}
