#include "machine/stacks/instruction.h"

enum { WIDEST = 16 };

static size_t width_of(const Encoding *encoding) {
    unsigned opcode = encoding->opcode;
    if (opcode == 0x63 || (opcode >= 0xd8 && opcode <= 0xdf) || (opcode == 0xff && encoding->extension > 1))
        return opcode == 0x63 ? 4 : opcode == 0xff ? 8 : WIDEST;
    if (opcode < ENCODING_ESCAPE)
        return opcode & 1 ? encoding_operand_size(encoding) : 1;
    if ((opcode & ~1U) == 0x0f10)
        return encoding->prefix == 0xf3 ? 4 : encoding->prefix == 0xf2 ? 8 : WIDEST;
    if ((opcode & 0xfff6) == 0x0fb6)
        return 1 + (opcode & 1);
    if (opcode >> 4 == 0x0f9)
        return 1;
    return opcode >> 4 == 0x0f4 || opcode == 0x0faf ? encoding_operand_size(encoding) : WIDEST;
}

static bool only_stores(unsigned opcode) {
    return (opcode & ~1U) == 0x88 || (opcode & ~1U) == 0xc6 || opcode == 0x0f11 || opcode == 0x0f29 ||
           opcode >> 4 == 0x0f9;
}

/* Whether the reg field of a ModRM names a general register. */
static bool names_register(unsigned opcode) { return opcode < 0x80 || (opcode >= 0x84 && opcode <= 0x8d); }

/* The frame pointer may only be set from the stack pointer, and back.
 * GCC passes a nested function its frame in %r10. */
static bool is_tame(const Encoding *encoding) {
    Register reg = encoding->reg, other = encoding->in_memory ? NO_REGISTER : encoding->base;
    if (!encoding->has_operands || !(encoding->rex & REX_W))
        return true;
    if (!names_register(encoding->opcode))
        return other != RBP;
    bool moves_stack = encoding->opcode == 0x89 && (reg == RSP || other == RSP);
    return moves_stack || (reg != RBP && other != RBP && reg != R10 && other != R10);
}

bool instruction_decode(uintptr_t address, Instruction *instruction) {
    Encoding encoding;
    if (!encoding_read(address, &encoding) || encoding.index == RBP || !is_tame(&encoding))
        return false;
    *instruction = (Instruction){address, encoding.target, encoding.size, encoding.flow, .use = USE_NONE};
    if (encoding.in_memory && encoding.base == RBP) {
        instruction->use = encoding.index != NO_REGISTER || encoding.opcode == 0x8d ? USE_ADDRESS
                           : only_stores(encoding.opcode)                           ? USE_STORE
                                                                                    : USE_READ;
        instruction->offset = encoding.displacement;
        instruction->width = width_of(&encoding);
    }
    return encoding.opcode != 0xff || encoding.extension < 3 || encoding.extension == 6;
}
