#include "tableau/lifting/x86.h"

#include "tableau/lifting/accesses.h"
#include "tableau/lifting/calls.h"
#include "tableau/lifting/flags.h"
#include "tableau/lifting/strands.h"

/* The instruction that is being done. */
static Strand *strand;
static Encoding code;
static size_t size; /* of its operands */

/* A general register, or else its operand in memory. */
typedef Register Operand;
#define MEMORY NO_REGISTER

static Operand other(void) { return code.in_memory ? MEMORY : code.base; }

static Term address(void) {
    Term sum = term_constant((Word)code.displacement);
    if (code.base != NO_REGISTER)
        sum = term_apply(OP_ADD, strand_get(strand, code.base, sizeof(Word)), sum);
    if (code.index != NO_REGISTER)
        sum =
            term_apply(OP_ADD, sum, term_with(OP_SHIFT_LEFT, strand_get(strand, code.index, sizeof(Word)), code.scale));
    return sum;
}

/* With no REX prefix, the byte registers from 4 to 7 are the second bytes of the first four. */
static Piece *register_pieces(Register r, size_t bytes) {
    return bytes == 1 && !code.rex && r >= RSP ? strand->processor.registers[r - RSP] + 1
                                               : strand->processor.registers[r];
}

static void fetch(Operand from, Piece *pieces, size_t bytes) {
    if (from == MEMORY)
        accesses_load(strand, address(), pieces, bytes);
    else
        memcpy(pieces, register_pieces(from, bytes), bytes * sizeof *pieces);
}

static void put(Operand to, const Piece *pieces, size_t bytes) {
    if (to == MEMORY) {
        accesses_store(strand, address(), pieces, bytes);
    } else if (register_pieces(to, bytes) == strand->processor.registers[RSP]) {
        strand_set_stack(strand, bytes == sizeof(Word) ? pieces_read(pieces, bytes) : TERM_UNKNOWN);
    } else {
        if (bytes == 4) /* this clears the upper half */
            pieces_write(register_pieces(to, bytes), sizeof(Word), term_constant(0));
        memcpy(register_pieces(to, bytes), pieces, bytes * sizeof *pieces);
    }
}

static Term get_sized(Operand from, size_t bytes) {
    Piece pieces[sizeof(Word)];
    fetch(from, pieces, bytes);
    return pieces_read(pieces, bytes);
}

static Term get(Operand from) { return get_sized(from, size); }

static void set(Operand to, Term value) {
    Piece pieces[sizeof(Word)];
    pieces_write(pieces, size, value);
    put(to, pieces, size);
}

static Term immediate(void) { return term_low(term_constant((Word)code.immediate), size); }

/* Moves. */

static void move(Operand to, Operand from) {
    Piece pieces[sizeof(Word)];
    fetch(from, pieces, size);
    put(to, pieces, size);
}

static void move_with_zeros(size_t bytes) {
    Piece pieces[sizeof(Word)];
    pieces_write(pieces, sizeof(Word), term_constant(0));
    fetch(other(), pieces, bytes);
    put(code.reg, pieces, size);
}

static void move_if(Term condition) {
    Piece pieces[sizeof(Word)], others[sizeof(Word)];
    fetch(code.reg, pieces, size);
    fetch(other(), others, size);
    pieces_blend(pieces, others, size, condition);
    put(code.reg, pieces, size);
}

static void push(Operand from) {
    Piece pieces[sizeof(Word)];
    fetch(from, pieces, sizeof(Word));
    accesses_push(strand, pieces);
}

static void push_immediate(void) {
    Piece pieces[sizeof(Word)];
    pieces_write(pieces, sizeof(Word), term_constant((Word)code.immediate));
    accesses_push(strand, pieces);
}

static void pop(Register to) {
    Piece pieces[sizeof(Word)];
    accesses_pop(strand, pieces);
    put(to, pieces, sizeof(Word));
}

/* Arithmetic. */

/* In the order of their opcodes, and then one more. */
typedef enum { ADD, OR, ADD_WITH_CARRY, SUB_WITH_BORROW, AND, SUB, XOR, COMPARE, TEST } Arithmetic;

static Term compute(Arithmetic arithmetic, Term a, Term b) {
    static const Operator operators[] = {[ADD] = OP_ADD, [OR] = OP_OR,   [AND] = OP_AND,
                                         [SUB] = OP_SUB, [XOR] = OP_XOR, [TEST] = OP_AND};
    if (arithmetic == ADD_WITH_CARRY || arithmetic == SUB_WITH_BORROW)
        strand_lose(strand);
    Term result = arithmetic == COMPARE ? TERM_UNKNOWN : term_low(term_apply(operators[arithmetic], a, b), size);
    strand->flags = (Flags){arithmetic == ADD                            ? FLAGS_ADD
                            : arithmetic == SUB || arithmetic == COMPARE ? FLAGS_SUB
                                                                         : FLAGS_LOGIC,
                            (uint32_t)size,
                            false,
                            a,
                            b,
                            result};
    return result;
}

static size_t known_bytes(const Piece *pieces) {
    size_t count = 0;
    while (count < size && pieces[count])
        count++;
    return count;
}

/* Compilers work on a whole register when only its low bytes are set, as those of the result depend on no others. */
static void combine(Arithmetic arithmetic, Operand to, const Piece *second) {
    Piece first[sizeof(Word)], result[sizeof(Word)] = {};
    fetch(to, first, size);
    size_t known = least(known_bytes(first), known_bytes(second));
    Term a = known ? pieces_read(first, known) : TERM_UNKNOWN, b = known ? pieces_read(second, known) : TERM_UNKNOWN;
    pieces_write(result, known, compute(arithmetic, a, b));
    if (known < size)
        strand->flags.kind = FLAGS_UNKNOWN;
    if (arithmetic < COMPARE)
        put(to, result, size);
}

static void combine_operands(Arithmetic arithmetic, Operand to, Operand from) {
    Piece pieces[sizeof(Word)];
    if (to == from && (arithmetic == XOR || arithmetic == SUB))
        set(to, term_constant(0));
    fetch(from, pieces, size);
    combine(arithmetic, to, pieces);
}

static void combine_immediate(Arithmetic arithmetic, Operand to) {
    Piece pieces[sizeof(Word)];
    pieces_write(pieces, size, immediate());
    combine(arithmetic, to, pieces);
}

static void count_by_one(Arithmetic arithmetic) {
    code.immediate = 1;
    combine_immediate(arithmetic, other());
    strand->flags.keeps_carry = true;
}

static void shift(Term count) {
    enum { LEFT = 4, RIGHT, SIGNED = 7 };
    Term value = get(other());
    count = term_with(OP_AND, count, size == sizeof(Word) ? 63 : 31);
    strand->flags.kind = FLAGS_UNKNOWN;
    set(other(), code.extension == LEFT     ? term_apply(OP_SHIFT_LEFT, value, count)
                 : code.extension == RIGHT  ? term_apply(OP_SHIFT_RIGHT, value, count)
                 : code.extension == SIGNED ? term_apply(OP_SHIFT_SIGNED, term_signed(value, size), count)
                                            : TERM_UNKNOWN);
}

static void multiply(Term a, Term b) {
    strand->flags = (Flags){FLAGS_MUL, (uint32_t)size, .a = a, .b = b};
    set(code.reg, term_apply(OP_MUL, a, b));
}

/* The two halves of a product, or a quotient and a remainder. */
static void set_pair(Term low, Term high) {
    set(RAX, low);
    pieces_write(strand->processor.registers[RAX] + 1, size == 1, high);
    if (size > 1)
        set(RDX, high);
    strand->flags.kind = FLAGS_UNKNOWN;
}

static Term extended(Term value, bool is_signed) { return is_signed ? term_signed(value, size) : value; }

static void multiply_in_full(bool is_signed) {
    Term a = extended(get(RAX), is_signed), b = extended(get(other()), is_signed), low = term_apply(OP_MUL, a, b);
    set_pair(low, size < sizeof(Word) ? term_with(OP_SHIFT_RIGHT, low, 8 * size)
                                      : term_apply(is_signed ? OP_MUL_HIGH_SIGNED : OP_MUL_HIGH, a, b));
}

static Term sign_of(Term value) { return term_with(OP_SHIFT_SIGNED, term_signed(value, size), WORD_BITS - 1); }

/* The upper half of the dividend must only extend the lower, and the divisor must be one that cannot trap. */
static void divide(bool is_signed) {
    Term low = get(RAX), b = extended(get(other()), is_signed), a = extended(low, is_signed);
    Term high = size == 1 ? pieces_read(strand->processor.registers[RAX] + 1, 1) : get(RDX);
    strand_require(strand, term_apply(OP_EQUAL, high, is_signed ? term_low(sign_of(low), size) : term_constant(0)));
    strand_require(strand, term_not(term_with(OP_BELOW, term_with(OP_ADD, b, is_signed), 1 + (Word)is_signed)));
    set_pair(term_apply(is_signed ? OP_DIVIDE_SIGNED : OP_DIVIDE, a, b),
             term_apply(is_signed ? OP_REMAINDER_SIGNED : OP_REMAINDER, a, b));
}

static void step_unary(void) {
    enum { TEST_IMMEDIATE, NOT = 2, NEGATE, MULTIPLY, MULTIPLY_SIGNED, DIVIDE, DIVIDE_SIGNED };
    switch (code.extension) {
    case TEST_IMMEDIATE: combine_immediate(TEST, other()); break;
    case NOT: set(other(), term_with(OP_XOR, get(other()), UINT64_MAX >> (WORD_BITS - 8 * size))); break;
    case NEGATE: set(other(), compute(SUB, term_constant(0), get(other()))); break;
    case MULTIPLY:
    case MULTIPLY_SIGNED: multiply_in_full(code.extension == MULTIPLY_SIGNED); break;
    case DIVIDE:
    case DIVIDE_SIGNED: divide(code.extension == DIVIDE_SIGNED); break;
    default: strand_lose(strand);
    }
}

/* Vectors. */

static void move_vector(bool stores, size_t bytes, bool is_aligned) {
    Piece *own = strand->processor.vectors[code.reg];
    Word addresses[BYTE_VALUES];
    size_t count = code.in_memory && is_aligned ? knowledge_values(&strand->knowledge, address(), addresses) : 0;
    for (size_t i = 0; i < count; i++)
        if (addresses[i] % VECTOR_SIZE)
            strand_lose(strand);
    if (code.in_memory && stores)
        accesses_store(strand, address(), own, bytes);
    else if (code.in_memory && bytes == VECTOR_SIZE)
        accesses_load(strand, address(), own, bytes);
    else
        strand_lose(strand);
}

static void clear_vector(void) {
    if (code.in_memory || code.base != code.reg)
        strand_lose(strand);
    for (size_t i = 0; i < VECTOR_SIZE; i += sizeof(Word))
        pieces_write(strand->processor.vectors[code.reg] + i, sizeof(Word), term_constant(0));
}

/* Returns whether the instruction is one of these. They are told apart by their prefixes too. */
static bool step_vector(void) {
    switch (code.prefix << 16 | code.opcode) {
    case 0x0f10 ... 0x0f11: move_vector(code.opcode & 1, VECTOR_SIZE, false); break;
    case 0x0f28 ... 0x0f29: move_vector(code.opcode & 1, VECTOR_SIZE, true); break;
    case 0x660f6f: move_vector(false, VECTOR_SIZE, true); break;
    case 0xf30f6f: move_vector(false, VECTOR_SIZE, false); break;
    case 0x660f7e: move_vector(true, code.rex & REX_W ? 8 : 4, false); break;
    case 0x660fd6: move_vector(true, sizeof(Word), false); break;
    case 0x0f57:
    case 0x660fef: clear_vector(); break;
    case 0xf30f1e: return code.extension == 7 && !code.in_memory; /* endbr64 */
    default: return false;
    }
    return true;
}

/* Control. */

static void branch(Term condition, uintptr_t after) {
    Strand *rest;
    *strand_code(strand) = after;
    if (strands_decide(strand, condition, &rest))
        *strand_code(strand) = code.target;
    if (rest)
        strands_give(rest);
}

static void go_back(void) {
    Piece pieces[sizeof(Word)];
    accesses_pop(strand, pieces);
    strand->at.code[strand->at.depth--] = 0;
    strand_require(strand, term_with(OP_EQUAL, pieces_read(pieces, sizeof(Word)), *strand_code(strand)));
}

/* Returns whether the instruction is one that does not go on to the next by itself. */
static bool step_control(uintptr_t after) {
    enum { RETURN = 0xc3, GROUP = 0xff, CALL_THROUGH = 2 };
    if (code.flow == FLOW_BRANCH)
        branch(flags_condition(&strand->flags, code.opcode), after);
    else if (code.flow == FLOW_JUMP)
        *strand_code(strand) = code.target;
    else if (code.flow == FLOW_CALL)
        calls_make(strand, code.target, after);
    else if (code.opcode == GROUP && code.extension == CALL_THROUGH)
        calls_make(strand, strands_settle(strand, get_sized(other(), sizeof(Word))), after);
    else if (code.opcode == RETURN)
        go_back();
    else
        return false;
    return true;
}

/* The general instructions. */

/* In most pairs of opcodes, the even one works on bytes. */
static bool works_on_bytes(unsigned opcode) {
    bool is_paired = opcode < 0x40 || (opcode >= 0x80 && opcode <= 0x8b) || opcode == 0xa8 ||
                     (opcode >= 0xc0 && opcode <= 0xd3) || (opcode >= 0xf6 && opcode <= 0xff);
    return (is_paired && opcode % 2 == 0) || opcode >> 3 == 0xb0 >> 3 || opcode >> 4 == 0x0f9;
}

static void step_arithmetic(void) {
    Arithmetic arithmetic = code.opcode >> 3;
    if (code.opcode & 4)
        combine_immediate(arithmetic, RAX);
    else if (code.opcode & 2)
        combine_operands(arithmetic, code.reg, other());
    else
        combine_operands(arithmetic, other(), code.reg);
}

static void step_group(void) {
    enum { INCREMENT, DECREMENT, PUSH = 6 };
    if (code.extension <= DECREMENT)
        count_by_one(code.extension == INCREMENT ? ADD : SUB);
    else if (code.extension == PUSH && size > 2)
        push(other());
    else
        strand_lose(strand);
}

/* Returns whether the instruction is known. */
static bool step_general(void) {
    Register in_opcode = encoding_register(&code, code.opcode, REX_B);
    switch (code.opcode) {
    case 0x00 ... 0x3f: step_arithmetic(); break;
    case 0x50 ... 0x57: push(in_opcode); return size > 2;
    case 0x58 ... 0x5f: pop(in_opcode); return size > 2;
    case 0x63: set(code.reg, term_signed(get_sized(other(), 4), 4)); return size == sizeof(Word);
    case 0x68:
    case 0x6a: push_immediate(); return size > 2;
    case 0x69:
    case 0x6b: multiply(get(other()), immediate()); break;
    case 0x80 ... 0x83: combine_immediate(code.extension, other()); break;
    case 0x84 ... 0x85: combine_operands(TEST, other(), code.reg); break;
    case 0x88 ... 0x89: move(other(), code.reg); break;
    case 0x8a ... 0x8b: move(code.reg, other()); break;
    case 0x8d: set(code.reg, address()); return code.in_memory;
    case 0x90: return in_opcode == RAX;
    case 0x98: set(RAX, term_signed(get_sized(RAX, size / 2), size / 2)); break;
    case 0x99: set(RDX, sign_of(get(RAX))); break;
    case 0xa8 ... 0xa9: combine_immediate(TEST, RAX); break;
    case 0xb0 ... 0xbf: set(in_opcode, immediate()); break;
    case 0xc0 ... 0xc1: shift(term_constant((Word)code.immediate)); break;
    case 0xc6 ... 0xc7: set(other(), immediate()); return code.extension == 0;
    case 0xc9:
        strand_set_stack(strand, get_sized(RBP, sizeof(Word)));
        pop(RBP);
        return size > 2;
    case 0xd0 ... 0xd1: shift(term_constant(1)); break;
    case 0xd2 ... 0xd3: shift(get_sized(RCX, 1)); break;
    case 0xf6 ... 0xf7: step_unary(); break;
    case 0xfe ... 0xff: step_group(); break;
    case 0x0f1f: break;
    case 0x0f40 ... 0x0f4f: move_if(flags_condition(&strand->flags, code.opcode)); break;
    case 0x0f90 ... 0x0f9f: set(other(), flags_condition(&strand->flags, code.opcode)); break;
    case 0x0faf: multiply(get(code.reg), get(other())); break;
    case 0x0fb6 ... 0x0fb7: move_with_zeros(1 + code.opcode % 2); break;
    case 0x0fbe ... 0x0fbf: {
        size_t bytes = 1 + code.opcode % 2;
        set(code.reg, term_signed(get_sized(other(), bytes), bytes));
        break;
    }
    default: return false;
    }
    return code.prefix != 0xf2 && code.prefix != 0xf3;
}

void x86_step(Strand *given) {
    strand = given;
    uintptr_t start = *strand_code(strand);
    bool is_known = encoding_read(start, &code);
    size = works_on_bytes(code.opcode) ? 1 : encoding_operand_size(&code);
    netlist_effort += 100;
    if (is_known && step_control(start + code.size))
        return;
    if (!is_known || !(step_vector() || step_general()))
        strand_lose(strand);
    *strand_code(strand) = start + code.size;
}
