/* types.h: the running program's variables, types, functions and lines, from its own debug information (DWARF 4).
 * Only the files that cbc compiled are described. Everything returned lives until exit and never changes. */
#ifndef TYPES_TYPES_H
#define TYPES_TYPES_H

#include <stddef.h>
#include <stdint.h>

typedef enum {
    TYPE_BYTES, /* void, and whatever is not known better: every byte counts */
    TYPE_BOOL,
    TYPE_CHAR, /* plain char */
    TYPE_SIGNED,
    TYPE_UNSIGNED,
    TYPE_FLOAT,
    TYPE_ENUM,
    TYPE_POINTER,
    TYPE_ARRAY, /* complex numbers and vectors too */
    TYPE_STRUCT,
    TYPE_UNION,
    TYPE_FUNCTION,
} TypeKind;

typedef struct Type Type;

typedef struct {
    const char *name; /* null if anonymous */
    const Type *type;
    size_t offset;
    unsigned first_bit, bits; /* a bit-field starts first_bit (0..7) above the lowest bit at offset; else both are 0 */
} Member;

typedef struct {
    const char *name;
    int64_t value;
} Enumerator;

/* Typedefs and qualifiers are looked through, and a struct that one file only declares is another's definition. */
struct Type {
    TypeKind kind;
    const char *name; /* its tag, or else its first typedef; may be null */
    size_t size;
    const Type *target; /* what a pointer points at, an array holds, or an enum is stored as; never null for those */
    size_t count;       /* of elements (0 if flexible), members or enumerators */
    const Member *members;
    const Enumerator *enumerators;
    size_t alignment; /* as far as the layout shows it */
    bool padded;      /* some bit of it may be padding */
    bool open;        /* it ends in a flexible array, whose elements may lie in the padding after it */
};

typedef struct {
    const char *name;
    const char *function; /* that it is declared in, or null; a segment's body has the segment's name */
    const Type *type;
    char *address;
    size_t size;
} Variable;

typedef struct {
    const char *name;
    uintptr_t start, end;
    bool by_clang;
} Function;

typedef struct {
    const char *file; /* as the user named it; null if unknown */
    int line;
} Place;

/* Reads the executable. Returns null, or why it cannot. */
const char *types_load(void);

/* Every object of static storage in the sections cbc_data, cbc_bss and cbc_const, in order of address. One that has
 * a symbol but no debug entry, such as a compound literal, is TYPE_BYTES. */
const Variable *types_variables(size_t *count);
const Variable *types_variable_at(const void *address); /* the one that holds this byte, or null */

/* Whether the variable that is at an address, if any, holds all of the bytes from there. */
static inline bool types_variable_holds(const Variable *variable, const char *address, size_t size) {
    return variable && size <= variable->size - (size_t)(address - variable->address);
}

const Function *types_functions(size_t *count);
const Function *types_function_at(uintptr_t code); /* or null */
Place types_place(uintptr_t code);

/* The parameters and automatic variables in scope at `code`, in the frame whose frame pointer is `frame`: calls `visit`
 * on each. Returns false if some variable, such as an array of variable length, has no fixed place in the frame. */
typedef void LocalVisitor(const Variable *local, void *context);
bool types_locals(uintptr_t code, char *frame, LocalVisitor *visit, void *context);

/* The function's other automatic variables, as far as they have a fixed place. No two share any of the frame. */
void types_locals_out_of_scope(uintptr_t code, char *frame, LocalVisitor *visit, void *context);

/* Whether some file uses a type whose loads and stores its compiler does not report: with Clang, long double and any
 * other scalar or vector that is not of 1, 2, 4, 8 or 16 whole bytes; with GCC, a _BitInt of more than 16 bytes. */
bool types_hide_accesses(void);

/* A run of 1, 2, 4 or 8 bytes that is read and written as a whole. `mask` has the bits that are not padding. */
typedef struct {
    size_t offset;
    unsigned size;
    uint64_t mask;
} Unit;

/* The unit that holds a byte of a type. Units tile any object: a scalar is one, or several if it is over 8 bytes;
 * bit-fields and padding are cut into bytes; a union is cut evenly by its alignment, and a bit counts if it does in
 * any member; bytes in an array of over 64, TYPE_BYTES and bytes past the type's end go in aligned eights where they
 * fit. `size` is the object's, which a flexible array member makes larger than the type's. */
Unit types_unit_at(const Type *type, size_t size, size_t offset);

/* The same in a new block; or null, if the type has no padding. */
unsigned char *types_padding_mask(const Type *type);

#endif
