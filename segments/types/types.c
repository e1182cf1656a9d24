/* Turns debug entries into types. A layout that is not fully understood becomes TYPE_BYTES, so no bit of it is lost. */
#include <stdlib.h>

#include "types/reader.h"

enum { ATE_BOOLEAN = 2, ATE_COMPLEX, ATE_FLOAT, ATE_SIGNED, ATE_SIGNED_CHAR, ATE_UNSIGNED, ATE_UNSIGNED_CHAR };

constexpr uint64_t UNKNOWN = UINT64_MAX;

/* A struct or union that a file defines at its top level. */
typedef struct {
    const char *tag;
    Entry *entry; /* null if files disagree on what the tag means */
} Definition;

static ARRAY(Definition) definitions;

const Type types_unknown = {.kind = TYPE_BYTES, .alignment = 1};

static Type *build(Entry *entry);

static Type *new_type(TypeKind kind, const char *name, size_t size) {
    Type *type = alloc_zeroed(1, sizeof *type);
    size_t alignment = kind == TYPE_BYTES || !size ? 1 : size & -size;
    *type = (Type){.kind = kind, .name = name, .size = size, .alignment = alignment};
    return type;
}

static Type *named_type(TypeKind kind, const Entry *entry) {
    return new_type(kind, entry_text(entry, AT_NAME), entry_number(entry, AT_BYTE_SIZE, 0));
}

static Type *build_target(const Entry *entry) {
    static Type nothing = {.kind = TYPE_BYTES, .name = "void", .alignment = 1};
    Entry *target = entry_target(entry, AT_TYPE);
    return target ? build(target) : &nothing;
}

const Type *types_of(const Entry *subject) { return build_target(subject); }

static Type *array_of(const Type *element, size_t count) {
    Type *type = new_type(TYPE_ARRAY, nullptr, count * element->size);
    type->target = element;
    type->count = count;
    types_lay_out(type);
    return type;
}

/* The x87's 80 bits are stored in 16 bytes. */
static Type *floating(const char *name, size_t size) {
    Type *type = new_type(TYPE_FLOAT, name, size);
#ifdef __x86_64__
    type->padded = size == 16 && name && (strcmp(name, "long double") == 0 || strcmp(name, "_Float64x") == 0);
#endif
    return type;
}

/* GCC calls it "complex T". Clang does not name the T. */
static Type *build_complex(const Entry *entry) {
    const char *name = entry_text(entry, AT_NAME), *space = name ? strchr(name, ' ') : nullptr;
    Type *type = array_of(floating(space ? space + 1 : nullptr, entry_number(entry, AT_BYTE_SIZE, 0) / 2), 2);
    type->name = name;
    return type;
}

static Type *build_base(const Entry *entry) {
    const char *name = entry_text(entry, AT_NAME);
    if (entry_has(entry, AT_ENDIANITY))
        return named_type(TYPE_BYTES, entry);
    if (name && strcmp(name, "char") == 0)
        return named_type(TYPE_CHAR, entry);
    switch (entry_number(entry, AT_ENCODING, 0)) {
    case ATE_BOOLEAN: return named_type(TYPE_BOOL, entry);
    case ATE_COMPLEX: return build_complex(entry);
    case ATE_FLOAT: return floating(name, entry_number(entry, AT_BYTE_SIZE, 0));
    case ATE_SIGNED:
    case ATE_SIGNED_CHAR: return named_type(TYPE_SIGNED, entry);
    case ATE_UNSIGNED:
    case ATE_UNSIGNED_CHAR: return named_type(TYPE_UNSIGNED, entry);
    default: return named_type(TYPE_BYTES, entry);
    }
}

static Type *build_enum(Entry *entry) {
    Type *type = named_type(TYPE_ENUM, entry);
    Enumerator *enumerators = alloc_zeroed(entry->span, sizeof *enumerators);
    ENTRY_EACH_CHILD(child, entry) {
        if (child->tag == TAG_ENUMERATOR)
            enumerators[type->count++] =
                (Enumerator){entry_text(child, AT_NAME), (int64_t)entry_number(child, AT_CONST_VALUE, 0)};
    }
    type->enumerators = enumerators;
    type->target = entry_has(entry, AT_TYPE) ? build_target(entry) : new_type(TYPE_SIGNED, nullptr, type->size);
    return type;
}

/* The array whose dimensions are the subranges from `range` up to `end`. A length that is not constant is 0. */
static Type *build_dimensions(Type *element, const Entry *range, const Entry *end) {
    if (range == end)
        return element;
    Type *inner = build_dimensions(element, range + range->span, end);
    if (range->tag != TAG_SUBRANGE)
        return inner;
    return array_of(inner, entry_number(range, AT_COUNT, entry_number(range, AT_UPPER_BOUND, UNKNOWN) + 1));
}

/* A vector of three is stored as one of four. */
static Type *build_array(const Entry *entry) {
    Type *type = build_dimensions(build_target(entry), entry + 1, entry + entry->span);
    size_t size = entry_number(entry, AT_BYTE_SIZE, type->size);
    return size == type->size ? type : new_type(TYPE_BYTES, nullptr, size);
}

/* Clang rounds a small atomic up to a power of two, and does not say so. */
static size_t atomic_size(size_t size) {
    return size > 16 || !(size & (size - 1)) ? size : (size_t)2 << (63 - __builtin_clzll(size));
}

static Type *build_atomic(const Entry *entry) {
    Type *type = build_target(entry);
    size_t size = entry->source->by_clang ? atomic_size(type->size) : type->size;
    return size == type->size ? type : new_type(TYPE_BYTES, type->name, size);
}

/* The older encoding counts a bit-field's place from the top bit of a word that holds it. */
static bool read_member(const Entry *entry, Member *member) {
    const Type *type = build_target(entry);
    Value location = entry_value(entry, AT_MEMBER_LOCATION);
    uint64_t bits = entry_number(entry, AT_BIT_SIZE, 0);
    uint64_t start = entry_number(entry, AT_DATA_BIT_OFFSET, 8 * entry_number(entry, AT_MEMBER_LOCATION, 0));
    if (entry_has(entry, AT_BIT_OFFSET))
        start += 8 * entry_number(entry, AT_BYTE_SIZE, type->size) - entry_number(entry, AT_BIT_OFFSET, 0) - bits;
    *member = (Member){entry_text(entry, AT_NAME), type, start / 8, start % 8, (unsigned)bits};
    if (type->kind == TYPE_BYTES && (bits || !type->size))
        return false;
    return location.kind == VALUE_NONE || location.kind == VALUE_NUMBER;
}

static size_t next_start(const Type *record, size_t index) {
    bool is_last = record->kind == TYPE_UNION || index + 1 == record->count;
    return is_last ? 8 * record->size : types_member_start(&record->members[index + 1]);
}

/* Clang describes a bit-field as wide as its type as a plain member, with its offset rounded down. In a packed struct
 * it then overlaps the member before, or spills into what looks like a hole. */
static bool may_spill(const Type *record, size_t index) {
    const Member *member = &record->members[index];
    TypeKind kind = member->type->kind;
    bool is_integer = kind == TYPE_CHAR || kind == TYPE_SIGNED || kind == TYPE_UNSIGNED || kind == TYPE_ENUM;
    return is_integer && !member->bits && types_member_end(member) < next_start(record, index);
}

/* Clang may leave out _Atomic altogether. An array of them then reaches into what looks like a hole. */
static bool may_be_atomics(const Type *record, size_t index) {
    const Member *member = &record->members[index];
    const Type *element = member->type;
    while (element->kind == TYPE_ARRAY)
        element = element->target;
    size_t stride = atomic_size(element->size);
    if (stride == element->size || member->type->size <= element->size || member->offset % stride)
        return false;
    return 8 * (member->offset + member->type->size / element->size * stride) <= next_start(record, index);
}

static bool is_packed(const Type *record) {
    for (size_t i = 0; i < record->count; i++)
        if (record->members[i].type->alignment > record->alignment)
            return true;
    return false;
}

static bool is_plausible(const Type *record, bool by_clang) {
    bool doubt_holes = by_clang && record->kind == TYPE_STRUCT && is_packed(record);
    for (size_t i = 0; i < record->count; i++) {
        if (types_member_end(&record->members[i]) > next_start(record, i))
            return false;
        if ((doubt_holes && may_spill(record, i)) || (by_clang && may_be_atomics(record, i)))
            return false;
    }
    return record->count || !record->size; /* GCC gives a transparent union no members */
}

static Type *build_record(Entry *entry) {
    Type *type = named_type(entry->tag == TAG_UNION ? TYPE_UNION : TYPE_STRUCT, entry);
    Member *members = alloc_zeroed(entry->span, sizeof *members);
    bool known = entry_number(entry, AT_BYTE_SIZE, UNKNOWN) != UNKNOWN;
    ENTRY_EACH_CHILD(child, entry) {
        if (child->tag == TAG_MEMBER)
            known &= read_member(child, &members[type->count++]);
    }
    type->members = members;
    types_lay_out(type);
    if (!known || !is_plausible(type, entry->source->by_clang)) {
        *type = (Type){.kind = TYPE_BYTES, .name = type->name, .size = type->size, .alignment = 1};
        free(members);
    }
    return type;
}

static int compare_tags(const void *left, const void *right) {
    return strcmp(((const Definition *)left)->tag, ((const Definition *)right)->tag);
}

static Type *build_declared(const Entry *entry) {
    Definition key = {.tag = entry_text(entry, AT_NAME)};
    const Definition *found = nullptr;
    if (key.tag && definitions.count)
        found = bsearch(&key, definitions.items, definitions.count, sizeof key, compare_tags);
    return found && found->entry && found->entry->tag == entry->tag ? build(found->entry)
                                                                    : named_type(TYPE_BYTES, entry);
}

/* A pointer gets its target later, so that this recursion follows containment only and meets no cycle. */
static Type *build_new(Entry *entry) {
    switch (entry->tag) {
    case TAG_BASE: return build_base(entry);
    case TAG_ENUMERATION: return build_enum(entry);
    case TAG_POINTER: return new_type(TYPE_POINTER, nullptr, sizeof(void *));
    case TAG_ARRAY: return build_array(entry);
    case TAG_STRUCT:
    case TAG_UNION: return entry_has(entry, AT_DECLARATION) ? build_declared(entry) : build_record(entry);
    case TAG_FUNCTION_TYPE: return new_type(TYPE_FUNCTION, nullptr, 0);
    case TAG_ATOMIC: return build_atomic(entry);
    case TAG_TYPEDEF:
    case TAG_CONST:
    case TAG_VOLATILE:
    case TAG_RESTRICT: return build_target(entry);
    default: return named_type(TYPE_BYTES, entry);
    }
}

static Type *build(Entry *entry) {
    if (!entry->type)
        entry->type = build_new(entry);
    return entry->type;
}

static bool look_alike(const Entry *left, const Entry *right) {
    return left && right && left->tag == right->tag && left->span == right->span &&
           entry_number(left, AT_BYTE_SIZE, 0) == entry_number(right, AT_BYTE_SIZE, 0) &&
           entry_number(left, AT_DECL_LINE, 0) == entry_number(right, AT_DECL_LINE, 0);
}

static void collect_definitions(Entry *root) {
    ENTRY_EACH_CHILD(entry, root) {
        if ((entry->tag != TAG_STRUCT && entry->tag != TAG_UNION) || entry_has(entry, AT_DECLARATION))
            continue;
        Definition definition = {entry_text(entry, AT_NAME), entry};
        if (definition.tag)
            ARRAY_PUSH(definitions, definition);
    }
}

/* Leaves one for each tag, in order. */
static void merge_definitions(void) {
    if (!definitions.count)
        return;
    qsort(definitions.items, definitions.count, sizeof(Definition), compare_tags);
    Definition *last = definitions.items;
    ARRAY_EACH(next, definitions) {
        if (compare_tags(last, next) != 0)
            *++last = *next;
        else if (!look_alike(last->entry, next->entry))
            last->entry = nullptr;
    }
    definitions.count = (size_t)(last - definitions.items) + 1;
}

static void complete(Entry *entry) {
    switch (entry->tag) {
    case TAG_POINTER: build(entry)->target = build_target(entry); break;
    case TAG_TYPEDEF:
        if (!build(entry)->name)
            entry->type->name = entry_text(entry, AT_NAME);
        break;
    case TAG_BASE:
    case TAG_ARRAY:
    case TAG_STRUCT:
    case TAG_UNION: build(entry); break;
    default: break;
    }
}

void types_build(Sources *sources) {
    ARRAY_EACH(source, *sources) {
        collect_definitions((*source)->entries.items);
    }
    merge_definitions();
    ARRAY_EACH(source, *sources) {
        ARRAY_EACH(entry, (*source)->entries) {
            complete(entry);
        }
    }
}
