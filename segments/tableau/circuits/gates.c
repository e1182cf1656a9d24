#include "tableau/circuits/gates.h"

#include "base/basics.h"
#include "tableau/store/numbering.h"
#include "tableau/store/subset.h"

#ifdef __AVX2__
#include <immintrin.h>
#endif

#if defined __AVX512VBMI__
enum { VECTOR = 64 };
#elif defined __AVX2__
enum { VECTOR = 32 };
#else
enum { VECTOR = 16 };
#endif

enum { BYTE_CYCLES = 8 + LANES / VECTOR }; /* of a plain gate on bytes */

typedef uint8_t Bytes [[gnu::vector_size(VECTOR), gnu::may_alias]];
typedef Word Words [[gnu::vector_size(VECTOR), gnu::may_alias]];

#define EACH_VECTOR(i) for (size_t i = 0; i < LANES / VECTOR; i++)
#define EACH_LANE(i) for (size_t i = 0; i < LANES; i++)

#if defined __AVX512VBMI__

static unsigned table_cycles(size_t count) { return count <= VECTOR ? BYTE_CYCLES : 2 * BYTE_CYCLES; }

INLINE void look_up_bytes(Bytes *restrict out, const Bytes *in, const uint8_t *table, size_t count) {
    __m512i first = _mm512_loadu_si512(table);
    if (count <= VECTOR) {
        EACH_VECTOR(i)
            out[i] = (Bytes)_mm512_permutexvar_epi8((__m512i)in[i], first);
        return;
    }
    __m512i second = _mm512_loadu_si512(table + 64), third = _mm512_loadu_si512(table + 128),
            fourth = _mm512_loadu_si512(table + 192);
    EACH_VECTOR(i) {
        __m512i index = (__m512i)in[i];
        out[i] =
            (Bytes)_mm512_mask_blend_epi8(_mm512_movepi8_mask(index), _mm512_permutex2var_epi8(first, index, second),
                                          _mm512_permutex2var_epi8(third, index, fourth));
    }
}

#elif defined __AVX2__

static unsigned table_cycles(size_t count) { return (unsigned)(count + 15) / 16 * BYTE_CYCLES; }

INLINE __m256i sixteen_at(const uint8_t *table) {
    return _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)table));
}

/* Sixteen entries at a time, each lot as its difference from the one before. A shuffle gives 0 where an index has its
 * top bit, so a lot adds nothing for the indices below it. The upper half of a table starts afresh. */
INLINE void look_up_half(Bytes *restrict out, const Bytes *in, const uint8_t *table, size_t count, uint8_t base) {
    __m256i lot = sixteen_at(table + base);
    EACH_VECTOR(i)
        out[i] = (base ? out[i] : (Bytes){}) ^ (Bytes)_mm256_shuffle_epi8(lot, (__m256i)(in[i] ^ base));
    for (size_t first = 16; first < 128 && base + first < count; first += 16) {
        lot = sixteen_at(table + base + first) ^ sixteen_at(table + base + first - 16);
        EACH_VECTOR(i)
            out[i] ^= (Bytes)_mm256_shuffle_epi8(
                lot, _mm256_subs_epi8((__m256i)(in[i] ^ base), _mm256_set1_epi8((char)first)));
    }
}

INLINE void look_up_bytes(Bytes *restrict out, const Bytes *in, const uint8_t *table, size_t count) {
    look_up_half(out, in, table, count, 0);
    if (count > 128)
        look_up_half(out, in, table, count, 128);
}

#else

static unsigned table_cycles(size_t) { return LANES; }

INLINE void look_up_bytes(Bytes *restrict out, const Bytes *in, const uint8_t *table, size_t) {
    EACH_LANE(i)
        ((uint8_t *)out)[i] = table[((const uint8_t *)in)[i]];
}

#endif

/* Whole words are shifted, which is safe since no bit leaves its byte. */
INLINE void move_bits(Bytes *restrict out, const Bytes *in, uint8_t mask, int shift) {
    unsigned up = shift > 0 ? (unsigned)shift : 0, down = shift < 0 ? (unsigned)-shift : 0;
    EACH_VECTOR(i)
        out[i] = (Bytes)((Words)(in[i] & mask) << up >> down);
}

#define BYTES_CASE(op, result) \
    case op:                   \
        EACH_VECTOR(i)         \
            out[i] = result;   \
        break

INLINE void operate_on_bytes(Operator op, Bytes *restrict out, const Bytes *a, const Bytes *b) {
    switch (op) {
        BYTES_CASE(OP_EQUAL, (Bytes)(a[i] == b[i]) & 1);
        BYTES_CASE(OP_BELOW, (Bytes)(a[i] < b[i]) & 1);
        BYTES_CASE(OP_ADD, a[i] + b[i]);
        BYTES_CASE(OP_AND, a[i] & b[i]);
        BYTES_CASE(OP_OR, a[i] | b[i]);
        BYTES_CASE(OP_XOR, a[i] ^ b[i]);
    default: break;
    }
}

#define WORDS_CASE(name, cycles, result)                         \
    case OP_##name:                                              \
        EACH_LANE(i)                                             \
            out[i] = operate(OP_##name, a[i], b ? b[i] : fixed); \
        break;

INLINE void operate_on_words(Operator op, Word *restrict out, const Word *a, const Word *b, Word fixed) {
    switch (op) { OPERATORS(WORDS_CASE) }
}

static void find(Word *restrict out, const Word *keys, const uint8_t *is_wanted, const Numbering *numbering) {
    Word wanted[LANES / SUBSET_BLOCK];
    uint32_t numbers[LANES] = {};
    for (size_t block = 0; block < LANES / SUBSET_BLOCK; block++)
        wanted[block] = subset_marked(is_wanted, block, 0);
    numbering_find_all(numbering, (Column){keys, 1}, numbers, wanted, LANES / SUBSET_BLOCK);
    EACH_LANE(i)
        out[i] = numbers[i];
    for (size_t block = 0; block < LANES / SUBSET_BLOCK; block++)
        SUBSET_EACH(i, wanted[block], block)
            out[i] = numbering->count;
}

[[gnu::noinline]] static void run_with_words(Gate gate, uint8_t *columns) {
    uint8_t *restrict out_bytes = columns + gate.out;
    Word *restrict out = (Word *)out_bytes;
    const uint8_t *a_bytes = columns + gate.a;
    const Word *a = (const Word *)a_bytes, *b = (const Word *)(columns + gate.b), *c = (const Word *)(columns + gate.c);
    switch (gate.kind) {
    case GATE_LOW_BYTE:
        EACH_LANE(i)
            out_bytes[i] = (uint8_t)a[i];
        break;
    case GATE_CLASS:
        EACH_LANE(i)
            out_bytes[i] = ((const uint8_t *)gate.table)[least(a[i], gate.constant - 1)];
        break;
    case GATE_FILL_WORDS:
        EACH_LANE(i)
            out[i] = gate.constant;
        break;
    case GATE_WIDEN:
        EACH_LANE(i)
            out[i] = a_bytes[i];
        break;
    case GATE_LOOK_UP:
        EACH_LANE(i)
            out[i] = ((const Word *)gate.table)[least(a[i], gate.constant - 1)];
        break;
    case GATE_FIND: find(out, a, columns + gate.b, gate.table); break;
    case GATE_WORDS: operate_on_words(gate.op, out, a, b, 0); break;
    case GATE_WORDS_FIXED: operate_on_words(gate.op, out, a, nullptr, gate.constant); break;
    default: EACH_LANE(i) out[i] = c[i] ^ ((b[i] ^ c[i]) & -(Word)a_bytes[i]);
    }
}

void gates_run(const Gate *gates, size_t count, uint8_t *columns) {
    for (const Gate *gate = gates; gate < gates + count; gate++) {
        Bytes *restrict out = (Bytes *)(columns + gate->out);
        const Bytes *a = (const Bytes *)(columns + gate->a), *b = (const Bytes *)(columns + gate->b),
                    *c = (const Bytes *)(columns + gate->c);
        switch (gate->kind) {
        case GATE_FILL:
            EACH_VECTOR(i)
                out[i] = (Bytes){} + (uint8_t)gate->constant;
            break;
        case GATE_BITS: move_bits(out, a, (uint8_t)gate->constant, gate->shift); break;
        case GATE_TABLE: look_up_bytes(out, a, gate->table, gate->constant); break;
        case GATE_BYTES: operate_on_bytes(gate->op, out, a, b); break;
        case GATE_SELECT:
            EACH_VECTOR(i)
                out[i] = c[i] ^ ((b[i] ^ c[i]) & -a[i]);
            break;
        default: run_with_words(*gate, columns);
        }
    }
}

#define OPERATOR_CYCLES(name, cycles, result) cycles,

unsigned gate_cycles(const Gate *gate) {
    static const unsigned of_operators[] = {OPERATORS(OPERATOR_CYCLES)};
    switch (gate->kind) {
    case GATE_TABLE: return table_cycles(gate->constant);
    case GATE_CLASS:
    case GATE_LOOK_UP: return 3 * LANES / 2;
    case GATE_FIND: return 4 * LANES;
    case GATE_WORDS:
    case GATE_WORDS_FIXED: return of_operators[gate->op] * LANES + 8 * BYTE_CYCLES;
    default: return gate_gives_words(gate->kind) || gate->kind == GATE_LOW_BYTE ? 8 * BYTE_CYCLES : BYTE_CYCLES;
    }
}
