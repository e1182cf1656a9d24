#include "tableau/lifting/fields.h"

#include <limits.h>

#include "tableau/graph/reduction.h"

/* Adjacent bits of a field's number, which are adjacent in one byte of the state too. */
typedef struct {
    size_t byte;
    unsigned place, first, count; /* where they start in the byte, and in the number */
} Run;

typedef ARRAY(Run) Runs;

/* The new bits of a byte of the state, so far. */
typedef struct {
    size_t byte;
    uint8_t mask;
    Wire bits;
} Rewrite;

typedef struct {
    Term number, value; /* each is unknown until it is asked for */
} Reading;

static ARRAY(Reading) readings; /* by cell */
static ARRAY(Rewrite) rewrites;

void fields_open(void) { readings.count = rewrites.count = 0; }

size_t fields_count(CellId cell) {
    const Field *field = packing_field(cell);
    return !field ? 1 : field->is_raw ? (size_t)1 << least(field->bits, WORD_BITS - 1) : field->values.count;
}

uint64_t fields_decode(CellId cell, Word number) {
    const Field *field = packing_field(cell);
    return field ? packing_value(field, number) : machine_get(cell);
}

/* They last until the next call. */
static const Runs *runs_of(const Field *field) {
    static Runs runs;
    runs.count = 0;
    unsigned first = 0;
    ARRAY_EACH(part, field->parts)
        for (Word mask = part->mask; mask; mask &= mask - 1, first++) {
            unsigned bit = (unsigned)__builtin_ctzll(mask);
            Run run = {part->word * sizeof(Word) + bit / CHAR_BIT, bit % CHAR_BIT, first, 1};
            Run *last = runs.count ? &runs.items[runs.count - 1] : nullptr;
            if (last && last->byte == run.byte && last->place + last->count == run.place)
                last->count++;
            else
                ARRAY_PUSH(runs, run);
        }
    return &runs;
}

static uint8_t mask_of(const Run *run) { return (uint8_t)(((1U << run->count) - 1) << run->place); }

static Wire bits_of_plane(size_t byte, uint8_t mask, int shift) {
    Wire plane = netlist_add((Gate){GATE_PLANE, .constant = byte});
    return netlist_add((Gate){GATE_BITS, .shift = (int8_t)shift, .a = plane, .constant = mask});
}

static Wire either(Wire some, Wire more) { return some ? netlist_bytes(OP_OR, some, more) : more; }

static Term read_narrow(const Field *field) {
    Wire number = 0;
    ARRAY_EACH(run, *runs_of(field))
        number = either(number, bits_of_plane(run->byte, mask_of(run), (int)run->first - (int)run->place));
    return term_of_bytes(number, (size_t)1 << field->bits);
}

static Term read_wide(const Field *field) {
    Term number = term_constant(0);
    unsigned first = 0;
    ARRAY_EACH(part, field->parts) {
        Term word = term_of_words(netlist_add((Gate){GATE_WORD, .constant = part->word}), UINT64_MAX);
        for (Word rest = part->mask, mask; rest; rest ^= mask, first += bits_count(mask)) {
            mask = rest & ~(rest + (rest & -rest));
            Term bits = term_with(OP_SHIFT_RIGHT, term_with(OP_AND, word, mask), (Word)__builtin_ctzll(mask));
            number = term_apply(OP_OR, number, term_with(OP_SHIFT_LEFT, bits, first));
        }
    }
    return number;
}

static Term read_number(const Field *field) {
    if (!field || !field->bits)
        return term_constant(0);
    Term number = field->bits <= CHAR_BIT ? read_narrow(field) : read_wide(field);
    if (field->is_raw)
        return number;
    netlist_doubt(term_wire(term_not(term_with(OP_BELOW, number, field->values.count))));
    return field->bits <= CHAR_BIT ? term_of_bytes(term_meaning(number)->wire, field->values.count) : number;
}

Term fields_number(CellId cell) {
    while (readings.count <= cell)
        ARRAY_PUSH(readings, (Reading){TERM_UNKNOWN, TERM_UNKNOWN});
    if (!readings.items[cell].number) {
        netlist_rely_on(cell);
        readings.items[cell].number = read_number(packing_field(cell));
    }
    return readings.items[cell].number;
}

static Term read_value(CellId cell, Term number) {
    const Field *field = packing_field(cell);
    if (!field)
        return term_constant(machine_get(cell));
    Term relative = field->is_raw ? number : term_look_up(number, field->values.words, field->values.count);
    return term_with(OP_XOR, relative, field->origin);
}

Term fields_value(CellId cell) {
    Term number = fields_number(cell);
    if (!readings.items[cell].value)
        readings.items[cell].value = read_value(cell, number);
    return readings.items[cell].value;
}

Term fields_encode(Strand *strand, CellId cell, Term value) {
    const Field *field = packing_field(cell);
    Term relative = term_with(OP_XOR, value, fields_decode(cell, 0)), number = relative;
    if (field && !field->is_raw)
        number = term_find(relative, field->values.words, field->values.count, strand->when);
    strand_require(strand, term_with(OP_BELOW, number, fields_count(cell)));
    return number;
}

static void rewrite(const Run *run, Wire bits) {
    ARRAY_EACH(earlier, rewrites) {
        if (earlier->byte == run->byte) {
            *earlier = (Rewrite){run->byte, earlier->mask | mask_of(run), either(earlier->bits, bits)};
            return;
        }
    }
    ARRAY_PUSH(rewrites, (Rewrite){run->byte, mask_of(run), bits});
}

void fields_change(Strand *strand, CellId cell, Term number) {
    if (strand->fate == STRAND_LOST || number == fields_number(cell))
        return;
    if (!number || !packing_field(cell) || !reduction_has_seen_change(cell)) {
        strand_require(strand, term_apply(OP_EQUAL, number, fields_number(cell)));
        return;
    }
    ARRAY_EACH(run, *runs_of(packing_field(cell))) {
        Term bits = term_with(OP_AND, term_with(OP_SHIFT_RIGHT, number, run->first), mask_of(run) >> run->place);
        rewrite(run, term_wire(term_with(OP_SHIFT_LEFT, bits, run->place)));
    }
}

void fields_add_exit(const Strand *strand, Label label) {
    if (strand->fate != STRAND_LOST) {
        netlist_exit(label, term_wire(strand->when));
        ARRAY_EACH(change, rewrites) {
            Wire kept = change->mask == UINT8_MAX ? 0 : bits_of_plane(change->byte, (uint8_t)~change->mask, 0);
            netlist_patch(change->byte, either(kept, change->bits));
        }
    }
    rewrites.count = 0;
}
