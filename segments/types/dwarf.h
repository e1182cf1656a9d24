/* dwarf.h: the numbers of the DWARF standard that the reader uses, and a cursor over its encodings. */
#ifndef TYPES_DWARF_H
#define TYPES_DWARF_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef enum {
    TAG_ARRAY = 0x01,
    TAG_ENUMERATION = 0x04,
    TAG_PARAMETER = 0x05,
    TAG_BLOCK = 0x0b,
    TAG_MEMBER = 0x0d,
    TAG_POINTER = 0x0f,
    TAG_STRUCT = 0x13,
    TAG_FUNCTION_TYPE = 0x15,
    TAG_TYPEDEF = 0x16,
    TAG_UNION = 0x17,
    TAG_INLINED = 0x1d,
    TAG_SUBRANGE = 0x21,
    TAG_BASE = 0x24,
    TAG_CONST = 0x26,
    TAG_ENUMERATOR = 0x28,
    TAG_FUNCTION = 0x2e,
    TAG_VARIABLE = 0x34,
    TAG_VOLATILE = 0x35,
    TAG_RESTRICT = 0x37,
    TAG_ATOMIC = 0x47,
} Tag;

typedef enum {
    AT_LOCATION = 0x02,
    AT_NAME = 0x03,
    AT_BYTE_SIZE = 0x0b,
    AT_BIT_OFFSET = 0x0c,
    AT_BIT_SIZE = 0x0d,
    AT_LINES = 0x10,
    AT_LOW_PC = 0x11,
    AT_HIGH_PC = 0x12,
    AT_CONST_VALUE = 0x1c,
    AT_PRODUCER = 0x25,
    AT_UPPER_BOUND = 0x2f,
    AT_ABSTRACT_ORIGIN = 0x31,
    AT_COUNT = 0x37,
    AT_MEMBER_LOCATION = 0x38,
    AT_DECL_LINE = 0x3b,
    AT_DECLARATION = 0x3c,
    AT_ENCODING = 0x3e,
    AT_FRAME_BASE = 0x40,
    AT_SPECIFICATION = 0x47,
    AT_TYPE = 0x49,
    AT_RANGES = 0x55,
    AT_ENDIANITY = 0x65,
    AT_DATA_BIT_OFFSET = 0x6b,
    AT_VECTOR = 0x2107,
} Attribute;

enum {
    OP_ADDR = 0x03,
    OP_CONST4U = 0x0c,
    OP_CONST8U = 0x0e,
    OP_REG0 = 0x50,
    OP_BREG0 = 0x70,
    OP_BREG31 = 0x8f,
    OP_FBREG = 0x91,
    OP_CALL_FRAME_CFA = 0x9c,
};

/* Bytes yet to be read. Reading past the end gives zeros and empty strings. */
typedef struct {
    const unsigned char *at, *end;
} Cursor;

static inline size_t cursor_left(const Cursor *cursor) { return (size_t)(cursor->end - cursor->at); }

/* Splits off the next `size` bytes. */
static inline Cursor cursor_take(Cursor *cursor, uint64_t size) {
    Cursor part = {cursor->at, size < cursor_left(cursor) ? cursor->at + size : cursor->end};
    cursor->at = part.end;
    return part;
}

static inline Cursor cursor_from(Cursor whole, uint64_t offset) {
    cursor_take(&whole, offset);
    return whole;
}

static inline unsigned cursor_byte(Cursor *cursor) { return cursor->at < cursor->end ? *cursor->at++ : 0; }

/* A little-endian number of up to 8 bytes. */
static inline uint64_t cursor_fixed(Cursor *cursor, unsigned size) {
    uint64_t value = 0;
    for (unsigned i = 0; i < size; i++)
        value |= (uint64_t)cursor_byte(cursor) << 8 * i;
    return value;
}

/* LEB128: seven bits a byte, lowest first. */
static inline uint64_t cursor_leb(Cursor *cursor, bool is_signed) {
    uint64_t value = 0;
    unsigned shift = 0, byte;
    do {
        byte = cursor_byte(cursor);
        if (shift < 64)
            value |= (uint64_t)(byte & 0x7f) << shift;
        shift += 7;
    } while (byte & 0x80);
    return is_signed && shift < 64 && byte & 0x40 ? value | UINT64_MAX << shift : value;
}

static inline uint64_t cursor_unsigned(Cursor *cursor) { return cursor_leb(cursor, false); }
static inline int64_t cursor_signed(Cursor *cursor) { return (int64_t)cursor_leb(cursor, true); }

static inline const char *cursor_string(Cursor *cursor) {
    const unsigned char *end = cursor_left(cursor) ? memchr(cursor->at, 0, cursor_left(cursor)) : nullptr;
    const char *text = end ? (const char *)cursor->at : "";
    cursor->at = end ? end + 1 : cursor->end;
    return text;
}

/* Splits off what follows a length, as each compilation unit and line table does. Offsets in it take 4 or 8 bytes. */
static inline Cursor cursor_take_record(Cursor *cursor, unsigned *offset_size) {
    uint64_t length = cursor_fixed(cursor, 4);
    *offset_size = length == UINT32_MAX ? 8 : 4;
    return cursor_take(cursor, length == UINT32_MAX ? cursor_fixed(cursor, 8) : length);
}

#endif
