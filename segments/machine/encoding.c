#include "machine/encoding.h"

#include <string.h>

/* What follows each opcode:
 *     .  nothing      b  a byte                 z  2 or 4 bytes           v  2, 4 or 8 bytes
 *     m  a ModRM      B  a ModRM and a byte     Z  a ModRM and 2 or 4     t  a ModRM, and for test an immediate
 *     j  a short branch    J  a long one    g  a short jump    G  a long one    c  a call    s  the flow stops */
// clang-format off
static const char one_byte[] =
    "mmmmbz??mmmmbz??" "mmmmbz??mmmmbz??" "mmmmbz??mmmmbz??" "mmmmbz??mmmmbz??"
    "????????????????" "................" "???m????zZbB????" "jjjjjjjjjjjjjjjj"
    "BZ?Bmmmmmmmm?m??" "..........?....." "????....bz......" "bbbbbbbbvvvvvvvv"
    "BB?s??BZ?.??s???" "mmmm????mmmmmmmm" "????????cG?g????" "????s.tt......mm";
static const char two_bytes[] =
    "???????????s????" "mmmmmmmmmmmmmmmm" "????????mmmmmmmm" "????????????????"
    "mmmmmmmmmmmmmmmm" "mmmmmmmmmmmmmmmm" "mmmmmmmmmmmmmmmm" "BBBBmmm???????mm"
    "JJJJJJJJJJJJJJJJ" "mmmmmmmmmmmmmmmm" "????Bm??????Bm?m" "??????mmm?B?mmmm"
    "??B?BBB?........" "mmmmmmmmmmmmmmmm" "mmmmmmmmmmmmmmmm" "mmmmmmm?mmmmmmm?";
// clang-format on
static_assert(sizeof one_byte == 257 && sizeof two_bytes == 257, "a letter for each opcode");

static int64_t read_signed(const uint8_t **next, size_t size) {
    uint64_t value = 0;
    memcpy(&value, *next, size);
    *next += size;
    return size ? (int64_t)(value << (64 - 8 * size)) >> (64 - 8 * size) : 0;
}

static void read_opcode(const uint8_t **next, Encoding *encoding) {
    for (; **next == 0x66 || **next == 0xf2 || **next == 0xf3 || **next == 0x2e; ++*next) {
        encoding->is_short |= **next == 0x66;
        encoding->prefix = **next;
    }
    if (**next >> 4 == 4)
        encoding->rex = *(*next)++;
    encoding->opcode = *(*next)++;
    if (encoding->opcode == ENCODING_ESCAPE >> 8)
        encoding->opcode = ENCODING_ESCAPE | *(*next)++;
}

/* Returns whether the displacement is relative to the instruction's end. */
static bool read_operands(const uint8_t **next, Encoding *encoding) {
    unsigned modrm = *(*next)++, mode = modrm >> 6, base = modrm & 7;
    encoding->has_operands = true;
    encoding->in_memory = mode != 3;
    encoding->extension = modrm >> 3 & 7;
    encoding->reg = encoding_register(encoding, modrm >> 3, REX_R);
    bool has_index_byte = encoding->in_memory && base == RSP;
    if (has_index_byte) {
        unsigned byte = *(*next)++;
        Register index = encoding_register(encoding, byte >> 3, REX_X);
        encoding->index = index == RSP ? NO_REGISTER : index;
        encoding->scale = byte >> 6;
        base = byte & 7;
    }
    bool has_no_base = mode == 0 && base == RBP;
    encoding->base = has_no_base ? NO_REGISTER : encoding_register(encoding, base, REX_B);
    encoding->displacement = read_signed(next, mode == 1 ? 1 : mode == 2 || has_no_base ? 4 : 0);
    return has_no_base && !has_index_byte;
}

static size_t immediate_size(const Encoding *encoding, char form) {
    size_t size = encoding_operand_size(encoding);
    if (form == 't')
        form = (char)(encoding->extension > 1 ? '.' : encoding->opcode & 1 ? 'z' : 'b');
    if (form == 'z' || form == 'Z')
        return size == 2 ? 2 : 4;
    return form == 'v' ? size : strchr("bBjg", form) ? 1 : strchr("JGc", form) ? 4 : 0;
}

bool encoding_read(uintptr_t address, Encoding *encoding) {
    const uint8_t *next = (const uint8_t *)address;
    *encoding = (Encoding){.base = NO_REGISTER, .index = NO_REGISTER};
    read_opcode(&next, encoding);
    char form = (encoding->opcode < ENCODING_ESCAPE ? one_byte : two_bytes)[encoding->opcode & UINT8_MAX];
    bool is_relative = strchr("mBZt", form) && read_operands(&next, encoding);
    encoding->immediate = read_signed(&next, immediate_size(encoding, form));
    encoding->size = (uintptr_t)next - address;
    if (is_relative)
        encoding->displacement += (intptr_t)next;
    if (strchr("jJgGc", form))
        encoding->target = (uintptr_t)next + (uintptr_t)encoding->immediate;
    encoding->flow = form == 's'          ? FLOW_STOP
                     : form == 'c'        ? FLOW_CALL
                     : strchr("jJ", form) ? FLOW_BRANCH
                     : strchr("gG", form) ? FLOW_JUMP
                                          : FLOW_NEXT;
    return form != '?';
}
