#include "tableau/lifting/terms.h"

#include <stdckdint.h>

static InternTable terms;

void terms_open(void) { intern_free(&terms); }

const Meaning *term_meaning(Term term) { return intern_bytes(&terms, term); }

/* The values are left for the caller, as clearing them all would take longer than the rest of its work. */
static void begin(Meaning *meaning, Wire wire, size_t count, bool in_frame) {
    meaning->wire = wire;
    meaning->count = (uint16_t)count;
    meaning->in_frame = in_frame;
    meaning->spare = 0;
}

static Term make(Meaning *meaning) {
    size_t same = 1;
    while (same < meaning->count && meaning->values[same] == meaning->values[0])
        same++;
    if (same == meaning->count)
        begin(meaning, 0, 1, meaning->in_frame);
    netlist_effort += 60 + 12 * (size_t)meaning->count;
    return intern(&terms, meaning, offsetof(Meaning, values) + (meaning->count ? meaning->count : 1) * sizeof(Word));
}

static Term make_single(Wire wire, size_t count, bool in_frame, Word value) {
    Meaning meaning;
    begin(&meaning, wire, count, in_frame);
    meaning.values[0] = value;
    return make(&meaning);
}

Term term_constant(Word value) { return make_single(0, 1, false, value); }
Term term_frame_address(Word address) { return make_single(0, 1, true, address); }
Term term_of_words(Wire wire, Word bits) { return bits ? make_single(wire, 0, false, bits) : term_constant(0); }

Term term_of_bytes(Wire wire, size_t count) {
    Meaning meaning;
    begin(&meaning, wire, count, false);
    for (size_t code = 0; code < count; code++)
        meaning.values[code] = code;
    return make(&meaning);
}

static bool is_constant(const Meaning *meaning, Word value) {
    return meaning->count == 1 && !meaning->in_frame && meaning->values[0] == value;
}

static Word value_at(const Meaning *meaning, size_t code) { return meaning->values[meaning->count == 1 ? 0 : code]; }

static Word possible_bits(const Meaning *meaning) {
    Word bits = meaning->values[0];
    for (size_t code = 1; code < meaning->count; code++)
        bits |= meaning->values[code];
    return bits;
}

/* Wires. */

/* A wire that has table[code] where a narrow term has that code. */
static Wire recode(const Meaning *meaning, const uint8_t *table) {
    uint8_t whole[BYTE_VALUES] = {};
    bool is_identity = true, is_uniform = true;
    for (size_t code = 0; code < meaning->count; code++) {
        is_identity &= (whole[code] = table[code]) == code;
        is_uniform &= table[code] == table[0];
    }
    if (is_uniform)
        return netlist_add((Gate){GATE_FILL, .constant = whole[0]});
    return is_identity
               ? meaning->wire
               : netlist_add((Gate){GATE_TABLE, .a = meaning->wire, .constant = meaning->count, .table = whole});
}

static Wire bytes_of(const Meaning *meaning) {
    if (!meaning->count)
        return netlist_add((Gate){GATE_LOW_BYTE, .a = meaning->wire});
    uint8_t table[BYTE_VALUES] = {};
    for (size_t code = 0; code < meaning->count; code++)
        table[code] = (uint8_t)meaning->values[code];
    return recode(meaning, table);
}

Wire term_wire(Term term) { return bytes_of(term_meaning(term)); }

static Wire widen(Wire bytes) { return netlist_add((Gate){GATE_WIDEN, .a = bytes}); }

static Wire words_of(const Meaning *meaning) {
    if (!meaning->count)
        return meaning->wire;
    if (meaning->count == 1)
        return netlist_add((Gate){GATE_FILL_WORDS, .constant = meaning->values[0]});
    Word bits = possible_bits(meaning);
    unsigned shift = (unsigned)__builtin_ctzll(bits);
    if (bits >> shift > UINT8_MAX)
        return netlist_add(
            (Gate){GATE_LOOK_UP, .a = widen(meaning->wire), .constant = meaning->count, .table = meaning->values});
    uint8_t table[BYTE_VALUES] = {};
    for (size_t code = 0; code < meaning->count; code++)
        table[code] = (uint8_t)(meaning->values[code] >> shift);
    Wire words = widen(recode(meaning, table));
    return shift ? netlist_add((Gate){GATE_WORDS_FIXED, OP_SHIFT_LEFT, .a = words, .constant = shift}) : words;
}

/* Some distinct values, in the order in which they came. Empty when its count is 0. */
typedef Meaning Palette;

/* Adds the values that are new, and sets places[i] to where values[i] is. False if they do not fit. */
static bool paint(Palette *palette, const Word *values, size_t count, uint8_t *places) {
    uint8_t hints[BYTE_VALUES] = {}; /* places, by a hash of the value */
    for (size_t i = 0; i < count; i++) {
        uint8_t *hint = &hints[values[i] * HASH_GOLDEN >> 56];
        size_t place = *hint;
        if (!palette->count || palette->values[place] != values[i]) {
            for (place = 0; place < palette->count && palette->values[place] != values[i];)
                place++;
            netlist_effort += 20 + place;
        }
        if (place == BYTE_VALUES)
            return false;
        palette->values[place] = values[i];
        palette->count += place == palette->count;
        places[i] = *hint = (uint8_t)place;
    }
    netlist_effort += 8 * count;
    return true;
}

/* Narrow operands. Each of these gives TERM_UNKNOWN if it does not apply. It has then made no term, so the
 * operands have not moved. */

/* Sets the wire and the count of a result, if its operands need no more than one wire between them. */
static bool share_wire(Meaning *result, const Meaning *const *operands, size_t count) {
    result->wire = 0;
    result->count = 1;
    for (size_t i = 0; i < count; i++) {
        const Meaning *operand = operands[i];
        if (!operand->count || (operand->wire && result->wire && operand->wire != result->wire))
            return false;
        if (operand->wire && (!result->wire || operand->count < result->count))
            begin(result, operand->wire, operand->count, result->in_frame);
    }
    return true;
}

static Term apply_by_code(Operator op, const Meaning *a, const Meaning *b, bool in_frame) {
    Meaning result;
    begin(&result, 0, 1, in_frame);
    if (!share_wire(&result, (const Meaning *[]){a, b}, 2))
        return TERM_UNKNOWN;
    for (size_t code = 0; code < result.count; code++)
        result.values[code] = operate(op, value_at(a, code), value_at(b, code));
    return make(&result);
}

static Term apply_to_bytes(Operator op, const Meaning *a, const Meaning *b, Word limit) {
    Word a_bits = possible_bits(a), b_bits = possible_bits(b);
    Word most = op == OP_ADD ? a_bits + b_bits : op == OP_AND ? a_bits & b_bits : a_bits | b_bits;
    if ((op != OP_AND && op != OP_OR && op != OP_XOR && op != OP_ADD) || (a_bits | b_bits | most) > limit)
        return TERM_UNKNOWN;
    return term_of_bytes(netlist_bytes(op, bytes_of(a), bytes_of(b)), most + 1);
}

static Term apply_to_pairs(Operator op, const Meaning *a, const Meaning *b, bool in_frame) {
    Palette rows, columns;
    uint8_t row_of[BYTE_VALUES] = {}, column_of[BYTE_VALUES] = {};
    rows.count = columns.count = 0;
    paint(&rows, a->values, a->count, row_of);
    paint(&columns, b->values, b->count, column_of);
    if (rows.count * columns.count > BYTE_VALUES)
        return TERM_UNKNOWN;
    for (size_t code = 0; code < a->count; code++)
        row_of[code] = (uint8_t)(row_of[code] * columns.count);
    Meaning result;
    begin(&result, netlist_bytes(OP_ADD, recode(a, row_of), recode(b, column_of)), (size_t)rows.count * columns.count,
          in_frame);
    for (size_t code = 0; code < result.count; code++)
        result.values[code] = operate(op, rows.values[code / columns.count], columns.values[code % columns.count]);
    return make(&result);
}

/* Words compare as their ranks among all the values of both do. */
static Term compare_ranks(Operator op, const Meaning *a, const Meaning *b) {
    Palette all;
    uint8_t ranks[2][BYTE_VALUES] = {}, rank_of[BYTE_VALUES] = {};
    all.count = 0;
    if (!operator_compares(op) || !paint(&all, a->values, a->count, ranks[0]) ||
        !paint(&all, b->values, b->count, ranks[1]))
        return TERM_UNKNOWN;
    for (size_t i = 0; i < all.count; i++)
        for (size_t j = 0; j < all.count; j++)
            rank_of[i] += (uint8_t)operate(op == OP_EQUAL ? OP_BELOW : op, all.values[j], all.values[i]);
    for (size_t code = 0; code < a->count; code++)
        ranks[0][code] = rank_of[ranks[0][code]];
    for (size_t code = 0; code < b->count; code++)
        ranks[1][code] = rank_of[ranks[1][code]];
    return term_of_bytes(netlist_bytes(op == OP_EQUAL ? op : OP_BELOW, recode(a, ranks[0]), recode(b, ranks[1])), 2);
}

static Term apply_to_narrow(Operator op, const Meaning *a, const Meaning *b) {
    Term result = apply_by_code(op, a, b, false);
    if (!result)
        result = apply_to_bytes(op, a, b, 1);
    if (!result)
        result = apply_to_pairs(op, a, b, false);
    if (!result)
        result = apply_to_bytes(op, a, b, UINT8_MAX);
    return result ? result : compare_ranks(op, a, b);
}

/* Wide operands. */

static Word all_up_to(Word word) { return word ? UINT64_MAX >> __builtin_clzll(word) : 0; }

/* Every bit that a result may have. */
static Word result_bits(Operator op, const Meaning *first, const Meaning *second) {
    Word a = possible_bits(first), b = possible_bits(second), most;
    bool is_fixed = second->count == 1;
    switch (op) {
    case OP_ADD_OVERFLOWS: return (a | b) >> 62 != 0;
    case OP_SUB_OVERFLOWS: return (a | b) >> 63;
    case OP_ADD: return ckd_add(&most, a, b) ? UINT64_MAX : all_up_to(most);
    case OP_MUL: return ckd_mul(&most, a, b) ? UINT64_MAX : all_up_to(most);
    case OP_REMAINDER: return all_up_to(b);
    case OP_COUNT_BITS: return all_up_to(WORD_BITS);
    case OP_AND: return a & b;
    case OP_OR:
    case OP_XOR: return a | b;
    case OP_SHIFT_LEFT:
    case OP_SHIFT_RIGHT:
    case OP_SHIFT_SIGNED: return is_fixed ? operate(op, a, b) : UINT64_MAX;
    default: return operator_compares(op) || op == OP_MUL_OVERFLOWS ? 1 : UINT64_MAX;
    }
}

static Term apply_to_words(Operator op, const Meaning *a, const Meaning *b) {
    Word bits = result_bits(op, a, b);
    Wire words = netlist_add(b->count == 1 ? (Gate){GATE_WORDS_FIXED, op, .a = words_of(a), .constant = b->values[0]}
                                           : (Gate){GATE_WORDS, op, .a = words_of(a), .b = words_of(b)});
    return bits > UINT8_MAX ? term_of_words(words, bits)
                            : term_of_bytes(netlist_add((Gate){GATE_LOW_BYTE, .a = words}), bits + 1);
}

static bool leaves_alone(Operator op, const Meaning *a, const Meaning *b) {
    if (op == OP_AND)
        return a == b ||
               (b->count == 1 && !b->in_frame && !((a->in_frame ? UINT64_MAX : possible_bits(a)) & ~*b->values));
    return is_constant(b, 0) && operator_ignores_zero(op);
}

/* Whether a result is the same wherever the stack lies, or else moves with it. */
static bool hides_stack(Operator op, const Meaning *a, const Meaning *b) {
    if (a->in_frame && b->in_frame)
        return op == OP_SUB || op == OP_EQUAL || op == OP_BELOW;
    return op == OP_ADD || (op == OP_SUB && a->in_frame) || (op == OP_EQUAL && is_constant(b, 0));
}

Term term_apply(Operator op, Term first, Term second) {
    if (!first || !second)
        return TERM_UNKNOWN;
    const Meaning *a = term_meaning(first), *b = term_meaning(second);
    if (leaves_alone(op, a, b))
        return first;
    if ((op == OP_ADD || op == OP_AND || op == OP_OR) && leaves_alone(op, b, a))
        return second;
    if (first == second && op == OP_EQUAL)
        return term_constant(1);
    if (a->in_frame || b->in_frame) {
        bool moves = a->in_frame != b->in_frame && op != OP_EQUAL;
        if (!hides_stack(op, a, b) || !a->count || !b->count)
            return TERM_UNKNOWN;
        Term result = apply_by_code(op, a, b, moves);
        return result ? result : apply_to_pairs(op, a, b, moves);
    }
    Term result = a->count && b->count ? apply_to_narrow(op, a, b) : TERM_UNKNOWN;
    return result ? result : apply_to_words(op, a, b);
}

Term term_is(Term narrow, Word value) {
    const Meaning *meaning = term_meaning(narrow);
    Meaning result;
    begin(&result, meaning->wire, meaning->count, false);
    for (size_t code = 0; code < result.count; code++)
        result.values[code] = meaning->values[code] == value;
    return make(&result);
}

Term term_select(Term condition, Term if_so, Term if_not) {
    if (!condition || !if_so || !if_not || term_meaning(if_so)->in_frame != term_meaning(if_not)->in_frame)
        return TERM_UNKNOWN;
    const Meaning *test = term_meaning(condition), *yes = term_meaning(if_so), *no = term_meaning(if_not);
    if (if_so == if_not || test->count == 1)
        return test->values[0] ? if_so : if_not;
    Meaning result;
    begin(&result, 0, 1, yes->in_frame);
    if (share_wire(&result, (const Meaning *[]){test, yes, no}, 3)) {
        for (size_t code = 0; code < result.count; code++)
            result.values[code] = value_at(test->values[code] ? yes : no, code);
        return make(&result);
    }
    uint8_t yes_codes[BYTE_VALUES] = {}, no_codes[BYTE_VALUES] = {};
    result.count = 0;
    if (yes->count && no->count && paint(&result, no->values, no->count, no_codes) &&
        paint(&result, yes->values, yes->count, yes_codes)) {
        result.wire = netlist_add(
            (Gate){GATE_SELECT, .a = bytes_of(test), .b = recode(yes, yes_codes), .c = recode(no, no_codes)});
        return make(&result);
    }
    if (result.in_frame)
        return TERM_UNKNOWN;
    Gate gate = {GATE_SELECT_WORDS, .a = bytes_of(test), .b = words_of(yes), .c = words_of(no)};
    return term_of_words(netlist_add(gate), possible_bits(yes) | possible_bits(no));
}

Term term_look_up(Term index, const Word *table, size_t count) {
    static ARRAY(uint8_t) classes;
    if (!index || term_meaning(index)->in_frame)
        return TERM_UNKNOWN;
    const Meaning *meaning = term_meaning(index);
    Meaning result;
    begin(&result, meaning->wire, meaning->count, false);
    for (size_t code = 0; code < meaning->count; code++)
        result.values[code] = table[least(meaning->values[code], count - 1)];
    if (meaning->count)
        return make(&result);
    ARRAY_RESERVE(classes, count);
    if (paint(&result, table, count, classes.items)) {
        result.wire = netlist_add((Gate){GATE_CLASS, .a = meaning->wire, .constant = count, .table = classes.items});
        return make(&result);
    }
    Word bits = 0;
    for (size_t i = 0; i < count; i++)
        bits |= table[i];
    return term_of_words(netlist_add((Gate){GATE_LOOK_UP, .a = meaning->wire, .constant = count, .table = table}),
                         bits);
}

static Term find_narrow(const Meaning *key, const Word *keys, size_t count) {
    Meaning result;
    begin(&result, key->wire, key->count, false);
    for (size_t code = 0; code < key->count; code++) {
        size_t place = 0;
        while (place < count && keys[place] != key->values[code])
            place++;
        netlist_effort += result.values[code] = place;
    }
    return make(&result);
}

/* A Numbering starts with 0, so the keys are taken relative to the first. */
Term term_find(Term key, const Word *keys, size_t count, Term condition) {
    static ARRAY(Word) relative;
    if (!key || term_meaning(key)->in_frame)
        return TERM_UNKNOWN;
    if (term_meaning(key)->count)
        return find_narrow(term_meaning(key), keys, count);
    ARRAY_RESERVE(relative, count);
    for (size_t i = 0; i < count; i++)
        relative.items[i] = keys[i] ^ keys[0];
    Wire wanted = words_of(term_meaning(term_with(OP_XOR, key, keys[0])));
    Wire places = netlist_add(
        (Gate){GATE_FIND, .a = wanted, .b = term_wire(condition), .constant = count, .table = relative.items});
    return count < BYTE_VALUES ? term_of_bytes(netlist_add((Gate){GATE_LOW_BYTE, .a = places}), count + 1)
                               : term_of_words(places, all_up_to(count));
}
