/* encoding.h: the fields of an x86-64 instruction. It knows what compilers emit at -O0 for the base architecture, and
 * says so when it meets anything else. */
#ifndef MACHINE_ENCODING_H
#define MACHINE_ENCODING_H

#include <stddef.h>
#include <stdint.h>

typedef enum { RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI, R8, R9, R10, R11, REGISTERS = 16, NO_REGISTER } Register;

typedef enum { FLOW_NEXT, FLOW_CALL, FLOW_BRANCH, FLOW_JUMP, FLOW_STOP } Flow;

enum { ENCODING_ESCAPE = 0x0f00, REX_W = 8, REX_R = 4, REX_X = 2, REX_B = 1 };

typedef struct {
    size_t size;
    unsigned prefix; /* the last of 0x66, 0xf2, 0xf3 and 0x2e; or 0 */
    bool is_short;   /* by a prefix 0x66 */
    unsigned rex, opcode;
    int64_t immediate;
    Flow flow;
    uintptr_t target; /* of a direct call, branch or jump */

    /* From a ModRM. Its first operand is `reg`, unless that field extends the opcode. The other is `base` itself, or
     * else lies in memory at base + (index << scale) + displacement. */
    bool has_operands, in_memory;
    unsigned extension, scale;
    Register reg, base, index;
    intptr_t displacement; /* the whole address, if it is relative to the instruction */
} Encoding;

/* False if the instruction is not known. */
bool encoding_read(uintptr_t address, Encoding *encoding);

/* The register that three bits name, with one of the REX prefix. */
static inline Register encoding_register(const Encoding *encoding, unsigned field, unsigned rex_bit) {
    return (field & 7) | (encoding->rex & rex_bit ? 8 : 0);
}

/* Of an instruction that does not work on single bytes. */
static inline size_t encoding_operand_size(const Encoding *encoding) {
    return encoding->rex & REX_W ? 8 : encoding->is_short ? 2 : 4;
}

#endif
