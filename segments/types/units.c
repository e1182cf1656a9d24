/* Which bits of a type are padding, and how an object is cut into units. A question about one byte costs one descent
 * through the type, whatever the lengths of its arrays. */
#include <stdlib.h>

#include "base/alloc.h"
#include "types/reader.h"

enum { ALL = 0xff, X87_BYTES = 10, SHORT_ARRAY = 64 };

static size_t smaller(size_t left, size_t right) { return left < right ? left : right; }

/* The largest power of two, up to `limit`, that divides `number`. */
static size_t dividing(size_t number, size_t limit) { return number ? smaller(number & -number, limit) : limit; }

static void lay_out_record(Type *type) {
    size_t natural = 1, offsets = type->size, dense_bits = 0;
    for (size_t i = 0; i < type->count; i++) {
        const Member *member = &type->members[i];
        size_t bits = member->type->padded ? 0 : types_member_end(member) - types_member_start(member);
        if (member->type->alignment > natural)
            natural = member->type->alignment;
        if (!member->bits && member->offset % member->type->alignment)
            offsets |= member->offset;
        if (type->kind == TYPE_STRUCT) {
            dense_bits += bits;
            type->open = member->type->open;
        } else {
            dense_bits = bits > dense_bits ? bits : dense_bits;
            type->open |= member->type->open;
        }
    }
    type->alignment = dividing(offsets, natural);
    type->padded = dense_bits != 8 * type->size;
}

void types_lay_out(Type *type) {
    if (types_is_record(type)) {
        lay_out_record(type);
        return;
    }
    type->alignment = type->target->alignment;
    type->padded = type->size && type->target->padded;
    type->open = !type->count;
}

/* The last member of a struct that starts in or before a byte, or null. */
static const Member *member_at(const Type *type, size_t offset) {
    size_t low = 0, high = type->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (type->members[middle].offset <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? &type->members[low - 1] : nullptr;
}

static unsigned byte_mask(const Type *type, size_t offset);

/* The bits of a record's byte that belong to a member which starts in or before it. */
static unsigned member_mask(const Member *member, size_t offset) {
    size_t inside = offset - member->offset;
    if (!member->bits)
        return inside < member->type->size ? byte_mask(member->type, inside) : member->type->open ? ALL : 0;
    size_t end = member->first_bit + member->bits;
    if (end <= 8 * inside)
        return 0;
    unsigned below_end = (1U << smaller(end - 8 * inside, 8)) - 1;
    return inside ? below_end : below_end >> member->first_bit << member->first_bit;
}

/* Several bit-fields may share the byte. */
static unsigned struct_mask(const Type *type, size_t offset) {
    const Member *member = member_at(type, offset);
    if (!member)
        return 0;
    unsigned mask = member_mask(member, offset);
    while (member > type->members && types_member_end(member - 1) > 8 * offset)
        mask |= member_mask(--member, offset);
    return mask;
}

static unsigned union_mask(const Type *type, size_t offset) {
    unsigned mask = 0;
    for (size_t i = 0; i < type->count && mask != ALL; i++)
        mask |= member_mask(&type->members[i], offset);
    return mask;
}

static unsigned byte_mask(const Type *type, size_t offset) {
    if (!type->padded)
        return ALL;
    switch (type->kind) {
    case TYPE_ARRAY: return byte_mask(type->target, offset % type->target->size);
    case TYPE_STRUCT: return struct_mask(type, offset);
    case TYPE_UNION: return union_mask(type, offset);
    default: return offset < X87_BYTES ? ALL : 0;
    }
}

/* Fills `mask`, of the type's size, with the bits that are not padding. */
static void fill_mask(const Type *type, unsigned char *mask) {
    if (!type->padded) {
        memset(mask, ALL, type->size);
    } else if (type->kind == TYPE_ARRAY) {
        fill_mask(type->target, mask);
        for (size_t i = 1; i < type->count; i++)
            memcpy(mask + i * type->target->size, mask, type->target->size);
    } else {
        for (size_t i = 0; i < type->size; i++)
            mask[i] = (unsigned char)byte_mask(type, i);
    }
}

static Unit whole_unit(size_t offset, size_t size) {
    return (Unit){offset, (unsigned)size, size < 8 ? (UINT64_C(1) << 8 * size) - 1 : UINT64_MAX};
}

/* In bytes without structure from `start` to `end`. */
static Unit plain_unit(size_t start, size_t end, size_t offset) {
    size_t word = offset / 8 * 8;
    return word >= start && word + 8 <= end ? whole_unit(word, 8) : whole_unit(offset, 1);
}

/* In a type at `start` that is cut into pieces of `size` bytes. */
static Unit even_unit(const Type *type, size_t start, size_t offset, size_t size) {
    size_t inside = (offset - start) & ~(size - 1);
    if (!type->padded)
        return whole_unit(start + inside, size);
    Unit unit = {start + inside, (unsigned)size, 0};
    for (size_t i = 0; i < size; i++)
        unit.mask |= (uint64_t)byte_mask(type, inside + i) << 8 * i;
    return unit;
}

/* `type` lies at `start` in the object, and holds the byte at `offset`. */
static Unit unit_in(const Type *type, size_t start, size_t offset) {
    size_t inside = offset - start;
    switch (type->kind) {
    case TYPE_BYTES: return plain_unit(start, start + type->size, offset);
    case TYPE_ARRAY:
        if (type->target->size == 1 && !type->padded && type->count > SHORT_ARRAY)
            return plain_unit(start, start + type->size, offset);
        return unit_in(type->target, offset - inside % type->target->size, offset);
    case TYPE_STRUCT: {
        const Member *member = member_at(type, inside);
        if (member && !member->bits && inside - member->offset < member->type->size)
            return unit_in(member->type, start + member->offset, offset);
        return even_unit(type, start, offset, 1);
    }
    case TYPE_UNION: return even_unit(type, start, offset, dividing(type->alignment, 8));
    default: return even_unit(type, start, offset, dividing(type->size, 8));
    }
}

Unit types_unit_at(const Type *type, size_t size, size_t offset) {
    if (size < type->size)
        return plain_unit(0, size, offset);
    if (offset >= type->size)
        return plain_unit(type->size, size, offset);
    Unit unit = unit_in(type, 0, offset);
    /* An object that outgrows a type with no flexible member may keep anything in that type's padding. */
    return size > type->size && !type->open ? whole_unit(unit.offset, unit.size) : unit;
}

unsigned char *types_padding_mask(const Type *type) {
    unsigned char *mask = alloc_zeroed(type->size, 1);
    fill_mask(type, mask);
    for (size_t i = 0; i < type->size; i++)
        if (mask[i] != UINT8_MAX)
            return mask;
    free(mask);
    return nullptr;
}
