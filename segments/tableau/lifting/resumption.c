#include "tableau/lifting/resumption.h"

#include <stdlib.h>

#include "machine/inspection.h"
#include "tableau/graph/reduction.h"
#include "tableau/lifting/accesses.h"
#include "tableau/lifting/fields.h"
#include "tableau/lifting/strands.h"

enum { MAX_NUMBERS = 1 << 20, CHUNK = sizeof(uint32_t) /* bytes of arguments that make one term */ };

typedef ARRAY(Word) Words;

/* Some bytes of the arguments: the first member's, the bits in which any other differs, and their place in a key. */
typedef struct {
    uint32_t first, varying;
    unsigned place;
} Chunk;

/* The actor's continuations that differ only in their arguments. */
typedef struct {
    const cbc__segment *segment;
    uint16_t locks;
    bool is_daemon;
    bool is_keyed;
    Words numbers, keys; /* by member */
    Chunk chunks[ACCESSES_WIDEST / CHUNK];
} Family;

enum { KIND_ABSENT, KIND_STRANGE, FIRST_FAMILY };

static Actor actor;
static CellId cell;
static ARRAY(Family) families;
static Words table;

/* Null for none, and for a number that has no value yet. */
static const Continuation *continuation_at(CellId whose, Word number) {
    return inspection_continuation(fields_decode(whose, number));
}

static bool is_plain(const Continuation *next) {
    return next && next->kind == TASK_SEGMENTS && !next->has_pointers && !next->waiting && !next->suspended &&
           !next->opaque && !next->ended && next->size <= ACCESSES_WIDEST;
}

static Family *family_of(const cbc__segment *segment, uint16_t locks, bool is_daemon) {
    ARRAY_EACH(family, families)
        if (family->segment == segment && family->locks == locks && family->is_daemon == is_daemon)
            return family;
    return nullptr;
}

static Word enlist(Word number) {
    const Continuation *next = continuation_at(cell, number);
    if (!is_plain(next))
        return fields_decode(cell, number) ? KIND_STRANGE : KIND_ABSENT;
    Family *family = family_of(next->segment, next->locks, next->daemon);
    if (!family) {
        ARRAY_PUSH(families, (Family){next->segment, next->locks, .is_daemon = next->daemon});
        family = &families.items[families.count - 1];
    }
    ARRAY_PUSH(family->numbers, number);
    return FIRST_FAMILY + (Word)(family - families.items);
}

static Word chunk_of(const void *bytes, size_t size, size_t offset) {
    Word chunk = 0;
    memcpy(&chunk, (const char *)bytes + offset, least(size - offset, CHUNK));
    return chunk;
}

static Word argument_at(const Family *family, size_t member, size_t offset) {
    return chunk_of(continuation_at(cell, family->numbers.items[member])->arguments, family->segment->size, offset);
}

/* Returns whether the keys fit in a word. */
static bool make_keys(Family *family) {
    family->keys.count = 0;
    while (family->keys.count < family->numbers.count)
        ARRAY_PUSH(family->keys, 0);
    unsigned used = 0;
    for (size_t offset = 0; offset < family->segment->size && used <= WORD_BITS; offset += CHUNK) {
        Chunk *chunk = &family->chunks[offset / CHUNK];
        *chunk = (Chunk){(uint32_t)argument_at(family, 0, offset), .place = used % WORD_BITS};
        for (size_t member = 1; member < family->numbers.count; member++) {
            Word difference = argument_at(family, member, offset) ^ chunk->first;
            chunk->varying |= (uint32_t)difference;
            family->keys.items[member] |= difference << chunk->place;
        }
        used += chunk->varying ? WORD_BITS - (unsigned)__builtin_clzll(chunk->varying) : 0;
        netlist_effort += 20 * family->numbers.count;
    }
    return used <= WORD_BITS;
}

/* Other families' numbers repeat the first member's arguments, so as to add no value to the term. */
static Term argument_term(const Family *family, size_t offset) {
    const Chunk *chunk = &family->chunks[offset / CHUNK];
    if (!chunk->varying)
        return term_constant(chunk->first);
    for (size_t number = 0; number < table.count; number++)
        table.items[number] = chunk->first;
    for (size_t member = 1; member < family->numbers.count; member++)
        table.items[family->numbers.items[member]] = argument_at(family, member, offset);
    return term_look_up(fields_number(cell), table.items, table.count);
}

static void enter(Strand *strand, const Family *family) {
    size_t size = family->segment->size;
    Piece pieces[ACCESSES_WIDEST + CHUNK] = {};
    Term arguments = term_frame_address(ACCESSES_ARGUMENTS);
    strand_set_stack(strand, arguments);
    pieces_write(strand->processor.registers[RDI], sizeof(Word), arguments);
    for (size_t offset = 0; offset < size; offset += CHUNK)
        pieces_write(pieces + offset, CHUNK, argument_term(family, offset));
    if (size)
        accesses_store(strand, arguments, pieces, size);
    pieces_write(pieces, sizeof(Word), term_constant(STRAND_END));
    accesses_push(strand, pieces);
    strand->at = (Point){.code = {STRAND_END, (uintptr_t)family->segment->enter},
                         .stack = strand->at.stack,
                         .segment = family->segment,
                         .label = (Label)actor,
                         .depth = 1,
                         .locks = family->locks,
                         .is_daemon = family->is_daemon};
}

/* Ends the strand's states in which a condition holds, and returns the strand of the others, or null. */
static Strand *end_where(Strand *strand, Term condition) {
    Strand *rest;
    if (!strands_decide(strand, condition, &rest))
        return strand;
    strand->fate = STRAND_DONE;
    strands_give(strand);
    return rest;
}

/* Returns the kind of the source state's continuation. */
static Term find_families(void) {
    ARRAY_EACH(family, families) {
        free(family->numbers.items);
        free(family->keys.items);
    }
    families.count = table.count = 0;
    for (size_t number = 0; number < fields_count(cell); number++)
        ARRAY_PUSH(table, enlist(number));
    ARRAY_EACH(family, families)
        family->is_keyed = make_keys(family);
    netlist_effort += 20 * table.count;
    return term_look_up(fields_number(cell), table.items, table.count);
}

static bool can_read(CellId read) {
    return read && reduction_has_seen_read(actor, read) && fields_count(read) <= MAX_NUMBERS;
}

void resumption_start(Strand *strand, Actor given) {
    actor = given;
    cell = inspection_continuation_cell(actor);
    CellId phase = inspection_phase_cell();
    if (!can_read(cell) || (actor < MAX_TASKS && !can_read(phase))) {
        strand_lose(strand);
        strands_give(strand);
        return;
    }
    Term kind = find_families();
    if (actor < MAX_TASKS)
        strand = end_where(strand, term_not(term_with(OP_EQUAL, fields_value(phase), inspection_running_phase())));
    if (strand)
        strand = end_where(strand, term_with(OP_EQUAL, kind, KIND_ABSENT));
    for (size_t i = 0; strand && i < families.count; i++) {
        Strand *rest;
        if (families.items[i].is_keyed && strands_decide(strand, term_with(OP_EQUAL, kind, FIRST_FAMILY + i), &rest)) {
            enter(strand, &families.items[i]);
            strands_give(strand);
            strand = rest;
        }
    }
    if (strand) {
        strand_lose(strand);
        strands_give(strand);
    }
}

static Term member_with(Strand *strand, const Family *family, const Piece *arguments) {
    size_t size = family->segment->size, count = family->numbers.count;
    const unsigned char *mask = inspection_argument_mask(family->segment);
    Term key = term_constant(0);
    for (size_t offset = 0; offset < size; offset += CHUNK) {
        const Chunk *chunk = &family->chunks[offset / CHUNK];
        Term value = pieces_read_masked(arguments + offset, least(size - offset, CHUNK),
                                        mask ? chunk_of(mask, size, offset) : UINT32_MAX);
        Term difference = term_with(OP_XOR, value, chunk->first);
        strand_require(strand, term_with(OP_EQUAL, term_with(OP_AND, difference, ~(Word)chunk->varying), 0));
        key = term_apply(OP_OR, key,
                         term_with(OP_SHIFT_LEFT, term_with(OP_AND, difference, chunk->varying), chunk->place));
    }
    Term member = term_find(key, family->keys.items, count, strand->when);
    strand_require(strand, term_with(OP_BELOW, member, count));
    return member;
}

void resumption_stage(Strand *strand, const cbc__segment *segment, Term arguments) {
    const Family *family = family_of(segment, strand->at.locks, strand->at.is_daemon);
    if (!family || !family->is_keyed) {
        strand_lose(strand);
        return;
    }
    Piece pieces[ACCESSES_WIDEST];
    if (segment->size)
        accesses_load(strand, arguments, pieces, segment->size);
    Term number = term_look_up(member_with(strand, family, pieces), family->numbers.items, family->numbers.count);
    pieces_write(strand->processor.next, sizeof(Word), number);
}

void resumption_end(Strand *strand) {
    pieces_write(strand->processor.next, sizeof(Word), fields_encode(strand, cell, term_constant(0)));
}

Term resumption_is_at(Actor task, uintptr_t stub) {
    CellId whose = inspection_continuation_cell(task);
    if (!whose || fields_count(whose) > MAX_NUMBERS || (actor < MAX_TASKS && !can_read(whose)))
        return TERM_UNKNOWN;
    enum { NOT_THERE, THERE, TOO_NEW };
    table.count = 0;
    for (size_t number = 0; number < fields_count(whose); number++) {
        const Continuation *next = continuation_at(whose, number);
        ARRAY_PUSH(table, next ? machine_is_at(next, stub) : fields_decode(whose, number) ? TOO_NEW : NOT_THERE);
    }
    netlist_effort += 20 * table.count;
    Term answer = term_look_up(fields_number(whose), table.items, table.count);
    netlist_doubt(term_wire(term_with(OP_EQUAL, answer, TOO_NEW)));
    return answer;
}
