#include "machine/cells.h"

#include <string.h>

#include "base/pages.h"
#include "machine/heap/history.h"

constexpr size_t MARGIN = 64; /* a mirror may be read this far past its ends */

Cells cells;
Step step;
CellList cells_written;
uint64_t cells_epoch = 1;

static inline void store(char *address, uint64_t size, uint64_t value) {
    switch (size) {
    case 1: memcpy(address, &value, 1); break;
    case 2: memcpy(address, &value, 2); break;
    case 4: memcpy(address, &value, 4); break;
    default: memcpy(address, &value, 8); break;
    }
}

void cells_open(Region *region, void *start, size_t size, unsigned grain) {
    if (!cells.count)
        ARRAY_PUSH(cells, (Cell){}); /* no cell has the number 0 */
    *region = (Region){start,
                       size,
                       grain,
                       true,
                       (char *)pages_reserve(size + 2 * MARGIN) + MARGIN,
                       pages_reserve((size + 1) * sizeof(CellId))};
}

static char *mirror_of(const Region *region, const char *address) { return region->mirror + (address - region->start); }

/* The first byte from `from` on that differs from its mirror, or `end`. */
static char *next_difference(const Region *region, const char *from, const char *end) {
    enum { STRIDE = 256 };
    size_t at = (size_t)(from - region->start), size = (size_t)(end - region->start);
    while (at + STRIDE <= size && memcmp(region->start + at, region->mirror + at, STRIDE) == 0)
        at += STRIDE;
    while (at < size && region->start[at] == region->mirror[at])
        at++;
    return region->start + at;
}

/* Zeros are skipped, so that a large array that nobody touches takes no memory. */
void cells_snapshot(const Region *region, const char *from, const char *end) {
    while (from != end && (from = next_difference(region, from, end)) != end) {
        size_t size = end - from < 256 ? (size_t)(end - from) : 256;
        memcpy(mirror_of(region, from), from, size);
        from += size;
    }
}

static CellId make_cell(const Region *region, const char *byte) {
    char *base = region->start;
    Unit unit;
    if (region->grain) {
        size_t offset = (size_t)(byte - base);
        unit = (Unit){offset - offset % region->grain, region->grain, UINT64_MAX >> (64 - 8 * region->grain)};
    } else {
        const Variable *variable = types_variable_at(byte);
        if (!variable)
            return 0;
        base = variable->address;
        unit = types_unit_at(variable->type, variable->size, (size_t)(byte - base));
    }

    Cell cell = {base + unit.offset, mirror_of(region, base + unit.offset), unit.mask, .size = unit.size,
                 .may_point = region->may_point};
    cell.initial = cells_load(cell.mirror, cell.size) & cell.mask;
    cell.padding = cells_load(cell.mirror, cell.size) & ~cell.mask;
    CellId id = (CellId)cells.count;
    ARRAY_PUSH(cells, cell);
    ARRAY_RESERVE(step.reads, cells.count);
    ARRAY_RESERVE(cells_written, cells.count);
    ARRAY_RESERVE(step.changes, cells.count);
    for (unsigned i = 0; i < cell.size; i++)
        region->cell_at[cell.address + i - region->start] = id;
    return id;
}

CellId cells_at(const Region *region, const char *byte) {
    CellId id = region->cell_at[byte - region->start];
    return id ? id : make_cell(region, byte);
}

void cells_touch_range(const Region *region, const void *address, size_t size, uintptr_t writer) {
    for (const char *byte = address, *end = byte + size; byte < end;) {
        CellId id = cells_at(region, byte);
        cells_touch(id, writer);
        byte = cells.items[id].address + cells.items[id].size;
    }
}

const char *cells_touch_changed(const Region *region, const char *from, const char *end, uintptr_t writer) {
    const char *stray = nullptr;
    for (char *byte; from < end && (byte = next_difference(region, from, end)) != end;) {
        CellId id = cells_at(region, byte);
        if (id) {
            cells_touch(id, cells.items[id].writer ? 0 : writer);
            from = cells.items[id].address + cells.items[id].size;
        } else {
            *byte = *mirror_of(region, byte);
            from = stray = byte;
        }
    }
    return stray;
}

void cells_collect_changes(void) {
    size_t count = 0;
    ARRAY_EACH(id, cells_written) {
        const Cell *cell = &cells.items[*id];
        uint64_t value = cells_load(cell->address, cell->size);
        step.changes.items[count] = (Change){*id, value & cell->mask};
        count += ((value ^ cells_load(cell->mirror, cell->size)) & cell->mask) != 0;
    }
    step.changes.count = count;
}

void machine_retract(void) {
    ARRAY_EACH(id, cells_written) {
        Cell *cell = &cells.items[*id];
        store(cell->address, cell->size, cells_load(cell->mirror, cell->size));
        cell->writer = 0;
    }
    cells_written.count = 0;
    cells_epoch++;
}

void machine_commit(void) {
    history_commit();
    machine_retract();
    ARRAY_EACH(change, step.changes)
        machine_set(change->cell, change->value);
}

uint64_t machine_get(CellId id) {
    const Cell *cell = &cells.items[id];
    return cells_load(cell->mirror, cell->size) & cell->mask;
}

void machine_set(CellId id, uint64_t value) {
    const Cell *cell = &cells.items[id];
    value |= cell->padding;
    store(cell->address, cell->size, value);
    store(cell->mirror, cell->size, value);
}

const void *machine_address(CellId id) { return cells.items[id].address; }

CellId machine_cell_count(void) { return cells.count ? (CellId)cells.count - 1 : 0; }

void machine_rewind(void) {
    history_rewind();
    for (CellId id = 1; id < cells.count; id++)
        machine_set(id, cells.items[id].initial);
}
