#include "tableau/lifting/accesses.h"

#include "machine/inspection.h"
#include "tableau/graph/reduction.h"
#include "tableau/lifting/fields.h"

static Actor actor;
static ARRAY(uint32_t) indexes; /* by cell: 1 + its place in strand_cells, or 0 */

void accesses_open(Actor given) {
    actor = given;
    indexes.count = 0;
}

static size_t index_of(CellId cell) {
    while (indexes.count <= cell)
        ARRAY_PUSH(indexes, 0);
    if (!indexes.items[cell]) {
        CellShape shape = inspection_shape(cell);
        StrandCell entry = {.cell = cell};
        pieces_write(entry.first, shape.size, term_with(OP_OR, fields_value(cell), shape.padding));
        ARRAY_PUSH(strand_cells, entry);
        indexes.items[cell] = (uint32_t)strand_cells.count;
    }
    return indexes.items[cell] - 1;
}

/* Cells that are next to each other are of one variable, since there are gaps between variables. */
static bool is_state(uintptr_t address, size_t size) {
    for (size_t i = 0; i < size; i++) {
        CellId cell = inspection_static_cell(address + i);
        if (!cell || !reduction_has_seen_read(actor, cell))
            return false;
    }
    return true;
}

/* The addresses that an access may have. */
typedef struct {
    bool in_frame;
    size_t count;
    Word addresses[BYTE_VALUES];
} Reach;

/* Above the segment's entry, the machine's stack has other things than the arguments, so only the entry may look. */
static bool is_allowed(const Strand *strand, bool in_frame, uintptr_t address, size_t size, bool writes) {
    if (in_frame)
        return address >= strand->at.stack &&
               address <= (strand->at.depth <= 1 ? STRAND_STACK_TOP : ACCESSES_ARGUMENTS - sizeof(Word)) - size;
    return writes ? actor < MAX_TASKS && is_state(address, size)
                  : is_state(address, size) || inspection_is_constant(address, size);
}

static void find_reach(Reach *reach, Strand *strand, Term address, size_t size, bool writes) {
    size_t count = size - 1 < ACCESSES_WIDEST ? knowledge_values(&strand->knowledge, address, reach->addresses) : 0;
    reach->in_frame = count && term_meaning(address)->in_frame;
    reach->count = 0;
    netlist_effort += 30 * count * size;
    Term is_wild = TERM_UNKNOWN;
    for (size_t i = 0; i < count; i++) {
        Word at = reach->addresses[i];
        if (is_allowed(strand, reach->in_frame, at, size, writes))
            reach->addresses[reach->count++] = at;
        else
            is_wild = is_wild ? term_apply(OP_OR, is_wild, term_is(address, at)) : term_is(address, at);
    }
    if (!reach->count)
        strand_lose(strand);
    else if (is_wild)
        strand_require(strand, term_not(is_wild));
}

void accesses_check(Strand *strand, Term address, size_t size, bool writes) {
    Reach reach;
    find_reach(&reach, strand, address, size, writes);
}

/* Of the stack or the state. It moves when another is asked for. */
static Piece *piece_at(Strand *strand, bool in_frame, uintptr_t address) {
    if (in_frame)
        return strand_stack_at(strand, address);
    CellId cell = inspection_static_cell(address);
    return strand_cell(strand, index_of(cell)) + (address - inspection_shape(cell).address);
}

static void load_at(Strand *strand, bool in_frame, uintptr_t address, Piece *pieces, size_t size) {
    bool is_constant = !in_frame && !inspection_static_cell(address);
    for (size_t i = 0; !is_constant && i < size; i++)
        pieces[i] = *piece_at(strand, in_frame, address + i);
    for (size_t i = 0; is_constant && i < size; i += sizeof(Word)) {
        Word value = 0;
        memcpy(&value, (const char *)address + i, least(size - i, sizeof value));
        pieces_write(pieces + i, least(size - i, sizeof value), term_constant(value));
    }
}

void accesses_load(Strand *strand, Term address, Piece *pieces, size_t size) {
    Reach reach;
    find_reach(&reach, strand, address, size, false);
    if (reach.count)
        load_at(strand, reach.in_frame, reach.addresses[0], pieces, size);
    else
        memset(pieces, 0, least(size, ACCESSES_WIDEST) * sizeof *pieces);
    for (size_t i = 1; i < reach.count; i++) {
        Piece others[ACCESSES_WIDEST];
        load_at(strand, reach.in_frame, reach.addresses[i], others, size);
        pieces_blend(pieces, others, size, term_is(address, reach.addresses[i]));
    }
}

void accesses_store(Strand *strand, Term address, const Piece *pieces, size_t size) {
    Reach reach;
    find_reach(&reach, strand, address, size, true);
    for (size_t i = 0; i < reach.count; i++) {
        Piece blended[ACCESSES_WIDEST];
        if (reach.count > 1) {
            load_at(strand, reach.in_frame, reach.addresses[i], blended, size);
            pieces_blend(blended, pieces, size, term_is(address, reach.addresses[i]));
        }
        for (size_t at = 0; at < size; at++)
            *piece_at(strand, reach.in_frame, reach.addresses[i] + at) = (reach.count > 1 ? blended : pieces)[at];
    }
}

void accesses_push(Strand *strand, const Piece pieces[sizeof(Word)]) {
    Term top = term_frame_address(strand->at.stack - sizeof(Word));
    strand_set_stack(strand, top);
    accesses_store(strand, top, pieces, sizeof(Word));
}

void accesses_pop(Strand *strand, Piece pieces[sizeof(Word)]) {
    accesses_load(strand, term_frame_address(strand->at.stack), pieces, sizeof(Word));
    strand_set_stack(strand, term_frame_address(strand->at.stack + sizeof(Word)));
}

static void each_written(Strand *strand, void (*visit)(Strand *strand, CellId cell, Term value)) {
    for (size_t i = 0; i * sizeof(Word) < strand->cells.count; i++) {
        const StrandCell *entry = &strand_cells.items[i];
        CellShape shape = inspection_shape(entry->cell);
        if (memcmp(strand_cell(strand, i), entry->first, sizeof entry->first) != 0)
            visit(strand, entry->cell, pieces_read_masked(strand_cell(strand, i), shape.size, shape.mask));
    }
}

static void commit(Strand *strand, CellId cell, Term value) {
    if (value != fields_value(cell))
        fields_change(strand, cell, fields_encode(strand, cell, value));
}

static void require_unchanged(Strand *strand, CellId cell, Term value) {
    strand_require(strand, term_apply(OP_EQUAL, value, fields_value(cell)));
}

void accesses_commit(Strand *strand) { each_written(strand, commit); }
void accesses_require_unchanged(Strand *strand) { each_written(strand, require_unchanged); }
