/* Clang reports a load or store only if it is of 1, 2, 4, 8 or 16 bytes. These are the types that may need others.
 * GCC misses only some accesses to a _BitInt of more than 16 bytes. */
#include "types/reader.h"

enum { WIDEST = 16 };

static bool is_reported(size_t size) { return size <= WIDEST && !(size & (size - 1)); }

static bool is_hidden_scalar(const Type *type) {
    const char *name = type->name ? type->name : "";
    return !is_reported(type->size) || strstr(name, "long double") || strstr(name, "_BitInt") ||
           strstr(name, "_ExtInt");
}

/* Clang accesses adjacent bit-fields as one integer. It rounds that up to a power of two only if there is room before
 * the next member. Unnamed bit-fields take part but are not described, so a run may start or end at any hole. */
static bool has_odd_run(const Type *record, size_t first, size_t *after) {
    const Member *members = record->members;
    size_t starts[WIDEST + 2] = {first ? types_member_end(&members[first - 1]) / 8 : 0, members[first].offset};
    size_t count = 2;
    for (size_t next = first + 1;; next++) {
        bool is_last = next == record->count || !members[next].bits;
        if (!is_last &&
            (members[next].first_bit || types_member_start(&members[next]) == types_member_end(&members[next - 1])))
            continue;
        size_t end = next == record->count ? record->size : members[next].offset;
        for (size_t i = 0; i < count; i++)
            if (!is_reported(end - starts[i]))
                return true;
        if (is_last) {
            *after = next;
            return false;
        }
        starts[count++] = end;
    }
}

static bool has_hidden_fields(const Type *record) {
    for (size_t i = 0; i < record->count;) {
        if (!record->members[i].bits)
            i++;
        else if (record->kind == TYPE_UNION)
            return !is_reported(record->size);
        else if (has_odd_run(record, i, &i))
            return true;
    }
    return false;
}

/* A vector of bools has a bit for each, and is described as one of plain chars. */
static bool is_hidden_vector(const Type *type) {
    return type->kind == TYPE_BYTES || !is_reported(type->size) || type->target->kind == TYPE_CHAR;
}

bool types_is_hidden(const Entry *entry) {
    const Type *type = entry->type;
    if (!type)
        return false;
    if (!entry->source->by_clang)
        return type->size > WIDEST && (type->kind == TYPE_SIGNED || type->kind == TYPE_UNSIGNED);
    switch (entry->tag) {
    case TAG_BASE: return is_hidden_scalar(type);
    case TAG_ARRAY: return entry_has(entry, AT_VECTOR) && is_hidden_vector(type);
    case TAG_STRUCT:
    case TAG_UNION: return type->kind == TYPE_BYTES ? type->size > 0 : has_hidden_fields(type);
    default: return false;
    }
}
