#include "report/state/notation.h"

#include <inttypes.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "machine/context.h"
#include "report/state/holders.h"

enum { WORD = 8, ADDRESS_BITS = 48, MAX_ELEMENTS = 32, MAX_LITERAL = 80, NEAR_DEAD_LOCAL = 1 << 16 };

static void add_quoted(Text *text, char quote, const char *bytes, size_t size) {
    static const char special[] = "\n\t\r\\", letters[] = "ntr\\";
    text_add(text, "%c", quote);
    for (size_t i = 0; i < size; i++) {
        unsigned char c = (unsigned char)bytes[i];
        const char *escape = c ? strchr(special, c) : nullptr;
        if (escape || bytes[i] == quote)
            text_add(text, "\\%c", escape ? letters[escape - special] : quote);
        else if (c < ' ' || c > '~')
            text_add(text, "\\%0*o", i + 1 < size && bytes[i + 1] >= '0' && bytes[i + 1] <= '7' ? 3 : 1, c);
        else
            text_add(text, "%c", c);
    }
    text_add(text, "%c", quote);
}

/* Narrows an empty span at some address to the constant memory that follows it. */
static int find_constants(struct dl_phdr_info *file, size_t, void *context) {
    Span *span = context;
    for (size_t i = 0; i < file->dlpi_phnum; i++) {
        uintptr_t start = file->dlpi_addr + file->dlpi_phdr[i].p_vaddr, length = file->dlpi_phdr[i].p_memsz;
        if (file->dlpi_phdr[i].p_type == PT_LOAD && (file->dlpi_phdr[i].p_flags & (PF_R | PF_W)) == PF_R &&
            span->from - start < length)
            span->end = start + length;
    }
    return span->end != span->from;
}

static bool add_literal(Text *text, uintptr_t address) {
    Span span = {address, address};
    if (!dl_iterate_phdr(find_constants, &span))
        return false;
    size_t length = strnlen((const char *)address, span.end - span.from);
    add_quoted(text, '"', (const char *)address, length < MAX_LITERAL ? length : MAX_LITERAL);
    text_add(text, "%s", length > MAX_LITERAL ? "..." : "");
    return true;
}

static bool add_function(Text *text, uintptr_t address) {
    ABI_EACH(segment, segments) {
        if ((uintptr_t)segment->stub == address) {
            text_add(text, "%s", segment->name);
            return true;
        }
    }
    const Function *function = types_function_at(address);
    if (function && function->start == address)
        text_add(text, "%s", function->name);
    return function && function->start == address;
}

/* Low bits that the target's alignment leaves free are a tag. With no type to go by, those inside a scalar are. */
static int64_t tag_in(const Object *object, size_t offset, const Type *target) {
    if (offset >= object->whole.size && !object->freed)
        return 0;
    if (target && target->kind != TYPE_BYTES)
        return target->alignment && offset <= INT64_MAX ? (int64_t)(offset % target->alignment % WORD) : 0;
    Text path = {};
    Portion leaf = parts_find(object->whole, offset, nullptr, &path);
    free(path.items);
    return offset - leaf.offset < WORD ? (int64_t)(offset - leaf.offset) : 0;
}

static void add_address(Text *text, const Object *object, int64_t offset, const Type *target) {
    static const Type anything = {.kind = TYPE_BYTES};
    int64_t tag = tag_in(object, (size_t)offset, target);
    Text path = {};
    text_add(&path, "%s", object->name);
    offset -= tag;
    if ((uint64_t)offset < object->whole.size)
        offset -= (int64_t)parts_find(object->whole, (size_t)offset, target ? target : &anything, &path).offset;
    if (offset)
        text_add(text, "(char *)&%s %c %" PRId64, path.items, offset < 0 ? '-' : '+', imaxabs(offset));
    else
        text_add(text, "&%s", path.items);
    if (tag)
        text_add(text, " | %" PRId64, tag);
    free(path.items);
}

/* False, with nothing added, if the word points to nothing that is known. */
static bool add_known_pointer(Text *text, uint64_t word, const Type *target, Moment moment) {
    uintptr_t address = word & ((UINT64_C(1) << ADDRESS_BITS) - 1);
    Link link = {picture_object_at((const void *)address), 0, word >> ADDRESS_BITS};
    bool is_string = target && target->kind == TYPE_CHAR;
    if (is_string && add_literal(text, word))
        return true;
    if (!picture_link(word, &link)) {
        link.block = link.block ? link.block : picture_object_at((const void *)(address - 1));
        if (!link.block)
            return add_function(text, word);
        link.offset = (int64_t)(address - (uintptr_t)link.block->address);
    }
    add_address(text, link.block, link.offset, target);
    if (link.tag)
        text_add(text, " | %#" PRIx64 "ul << %d", link.tag, ADDRESS_BITS);
    if (moment == BEFORE_STEP ? link.block->was_freed : link.block->freed)
        text_add(text, " (freed)");
    return true;
}

void notation_pointer(Text *text, uint64_t word, const Type *target, Moment moment) {
    if (!word)
        text_add(text, "NULL");
    else if (word - (CONTEXT_DEAD_LOCAL - NEAR_DEAD_LOCAL) < (uint64_t)2 * NEAR_DEAD_LOCAL)
        text_add(text, "(a dead local)");
    else if (!add_known_pointer(text, word, target, moment))
        text_add(text, "%#" PRIx64, word);
}

/* With the fewest digits that tell it from its neighbours. */
static void add_real(Text *text, const char *bytes, size_t size) {
    union {
        float single;
        double twice;
        long double extended;
    } real = {.extended = 0};
    memcpy(&real, bytes, size);
    long double value = size == sizeof(float) ? real.single : size == sizeof(double) ? real.twice : real.extended;
    char digits[64];
    for (int precision = 6; precision <= 36; precision++) {
        snprintf(digits, sizeof digits, "%.*Lg", precision, value);
        if (value == (size == sizeof(float)    ? strtof(digits, nullptr)
                      : size == sizeof(double) ? strtod(digits, nullptr)
                                               : strtold(digits, nullptr)))
            break;
    }
    text_add(text, "%s%s", digits, strpbrk(digits, ".en") ? "" : ".0");
}

static void add_digits(Text *text, __uint128_t value) {
    if (value >= 10)
        add_digits(text, value / 10);
    text_add(text, "%d", (int)(value % 10));
}

static void add_integer(Text *text, const char *bytes, Portion part, Moment moment) {
    const Type *type = part.type;
    bool is_signed = (type->kind == TYPE_ENUM ? type->target : type)->kind == TYPE_SIGNED;
    __uint128_t value = 0;
    memcpy(&value, bytes, part.size < sizeof value ? part.size : sizeof value);
    unsigned spare = 128 - (part.bits ? part.bits : 8 * (unsigned)part.size);
    value = value >> part.first_bit << spare;
    value = is_signed ? (__uint128_t)((__int128_t)value >> spare) : value >> spare;
    for (size_t i = 0; type->kind == TYPE_ENUM && i < type->count; i++) {
        if (((__uint128_t)type->enumerators[i].value ^ value) << spare == 0 &&
            (!part.bits || type->enumerators[i].value == (int64_t)value)) {
            text_add(text, "%s", type->enumerators[i].name);
            return;
        }
    }
    bool is_negative = is_signed && (__int128_t)value < 0;
    if (type->kind == TYPE_BOOL && value <= 1) {
        text_add(text, "%s", value ? "true" : "false");
    } else if (type->kind == TYPE_BYTES || type->kind == TYPE_FLOAT) {
        text_add(text, "%#" PRIx64, (uint64_t)value);
    } else {
        text_add(text, "%s", is_negative ? "-" : "");
        add_digits(text, is_negative ? -value : value);
    }
    if (part.size == WORD && picture_object_at((const void *)(uintptr_t)value)) { /* it may be a plain number too */
        text_add(text, " (");
        notation_pointer(text, (uint64_t)value, nullptr, moment);
        text_add(text, ")");
    }
}

/* One that no type here can hold is given in hexadecimal. */
static void add_wide_integer(Text *text, const char *bytes, size_t first_bit, size_t bits) {
    text_add(text, "0x");
    unsigned digit = 0;
    for (bool has_begun = false; bits--;) {
        digit = 2 * digit + (bytes[(first_bit + bits) / 8] >> (first_bit + bits) % 8 & 1);
        if (bits % 4 == 0 && (has_begun |= digit || !bits)) {
            text_add(text, "%x", digit);
            digit = 0;
        }
    }
}

/* A token's bits mean nothing to the reader, so a leaf that overlaps one shows what it stands for. */
static bool add_overlapping_link(Text *text, const Object *object, const char *bytes, Portion part, Moment moment) {
    size_t end = part.offset + part.size;
    for (size_t at = part.offset < WORD ? 0 : part.offset - WORD + 1; at < end && at + WORD <= object->whole.size;
         at++) {
        uint64_t word;
        Link link;
        memcpy(&word, bytes + at, WORD);
        if (!picture_link(word, &link))
            continue;
        bool is_whole = at == part.offset && part.size == WORD;
        text_add(text, "%s", is_whole ? "" : "bits of ");
        notation_pointer(text, word, part.type->kind == TYPE_POINTER ? part.type->target : nullptr, moment);
        return true;
    }
    return false;
}

static void add_leaf(Text *text, const Object *object, Portion part, Moment moment) {
    const char *image = moment == BEFORE_STEP ? object->before : object->now, *bytes = image + part.offset;
    size_t size = part.size;
    if (add_overlapping_link(text, object, image, part, moment))
        return;
    if (part.type->kind == TYPE_ARRAY || !size) {
        while (size && !bytes[size - 1])
            size--;
        add_quoted(text, '"', bytes, size);
    } else if (holders_is_lock(part.type)) {
        holders_describe(text, part.type, bytes);
    } else if (part.type->kind == TYPE_POINTER) {
        uint64_t word;
        memcpy(&word, bytes, WORD);
        notation_pointer(text, word, part.type->target, moment);
    } else if (part.type->kind == TYPE_CHAR && !part.bits) {
        add_quoted(text, '\'', bytes, 1);
    } else if (part.type->kind == TYPE_FLOAT && size >= sizeof(float) && size <= sizeof(long double)) {
        add_real(text, bytes, size);
    } else if (size > sizeof(__uint128_t)) {
        add_wide_integer(text, bytes, part.first_bit, part.bits ? part.bits : 8 * size);
    } else {
        add_integer(text, bytes, part, moment);
    }
}

typedef struct {
    Text *text;
    const Object *object;
    Moment moment;
    const char *dot; /* before a member's name */
    size_t visits;
} Initializer;

static bool add_item(Portion part, const char *path, void *context) {
    Initializer *list = context;
    if (list->visits++ == 0)
        return true;
    text_add(list->text, "%s", list->visits > 2 ? ", " : "");
    if (*path && *path != '[' && *path != '@')
        text_add(list->text, "%s%s = ", list->dot, path);
    notation_value(list->text, list->object, part, list->moment);
    return false;
}

static void add_items(Initializer list, Portion part) {
    size_t size = part.type->kind == TYPE_ARRAY   ? MAX_ELEMENTS * part.type->target->size
                  : part.type->kind == TYPE_BYTES ? (size_t)MAX_ELEMENTS * WORD
                                                  : part.size;
    Text path = {};
    parts_walk(part, part.offset, part.offset + size, &path, add_item, &list);
    text_add(list.text, "%s", size < part.size ? ", ..." : "");
    free(path.items);
}

void notation_value(Text *text, const Object *object, Portion part, Moment moment) {
    if (parts_is_leaf(part)) {
        add_leaf(text, object, part, moment);
        return;
    }
    text_add(text, "{");
    add_items((Initializer){text, object, moment, ".", 0}, part);
    text_add(text, "}");
}

char *notation_arguments(Actor actor) {
    const Object *arguments = picture.arguments[actor];
    Text text = {};
    text_add(&text, "%s", "");
    if (arguments && arguments->whole.type->kind != TYPE_BYTES) /* as a stack is */
        add_items((Initializer){&text, arguments, AFTER_STEP, "", 0}, arguments->whole);
    return text.items;
}
