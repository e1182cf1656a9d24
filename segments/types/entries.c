#include "types/entries.h"

#include <stdlib.h>

typedef enum {
    FORM_ADDR = 0x01,
    FORM_BLOCK2 = 0x03,
    FORM_BLOCK4,
    FORM_DATA2,
    FORM_DATA4,
    FORM_DATA8,
    FORM_STRING,
    FORM_BLOCK,
    FORM_BLOCK1,
    FORM_DATA1,
    FORM_FLAG,
    FORM_SDATA,
    FORM_STRP,
    FORM_UDATA,
    FORM_REF1 = 0x11,
    FORM_REF2,
    FORM_REF4,
    FORM_REF8,
    FORM_REF_UDATA,
    FORM_SEC_OFFSET = 0x17,
    FORM_EXPRLOC,
    FORM_FLAG_PRESENT,
    FORM_DATA16 = 0x1e,
    FORM_LINE_STRP,
} Form;

/* What the entries that share a code have in common. */
typedef struct {
    uint64_t code;
    Tag tag;
    bool has_children;
    Cursor forms;
} Abbreviation;

typedef ARRAY(Abbreviation) Abbreviations;

static Value number(ValueKind kind, uint64_t value) { return (Value){.kind = kind, .number = value}; }
static Value block(Cursor *cursor, uint64_t size) { return (Value){VALUE_BLOCK, .block = cursor_take(cursor, size)}; }

static Value text_at(Cursor strings, uint64_t offset) {
    return (Value){VALUE_TEXT, .text = offset < cursor_left(&strings) ? (const char *)strings.at + offset : ""};
}

Value entries_read_value(const Debug *debug, unsigned offset_size, uint64_t form, Cursor *cursor) {
    switch (form) {
    case FORM_ADDR: return number(VALUE_ADDRESS, cursor_fixed(cursor, 8));
    case FORM_FLAG_PRESENT: return number(VALUE_NUMBER, 1);
    case FORM_FLAG:
    case FORM_DATA1: return number(VALUE_NUMBER, cursor_fixed(cursor, 1));
    case FORM_DATA2: return number(VALUE_NUMBER, cursor_fixed(cursor, 2));
    case FORM_DATA4: return number(VALUE_NUMBER, cursor_fixed(cursor, 4));
    case FORM_DATA8: return number(VALUE_NUMBER, cursor_fixed(cursor, 8));
    case FORM_SDATA:
    case FORM_UDATA: return number(VALUE_NUMBER, cursor_leb(cursor, form == FORM_SDATA));
    case FORM_REF1:
    case FORM_REF2:
    case FORM_REF4:
    case FORM_REF8: return number(VALUE_REFERENCE, cursor_fixed(cursor, 1U << (form - FORM_REF1)));
    case FORM_REF_UDATA: return number(VALUE_REFERENCE, cursor_unsigned(cursor));
    case FORM_SEC_OFFSET: return number(VALUE_OFFSET, cursor_fixed(cursor, offset_size));
    case FORM_STRING: return (Value){VALUE_TEXT, .text = cursor_string(cursor)};
    case FORM_STRP: return text_at(debug->str, cursor_fixed(cursor, offset_size));
    case FORM_LINE_STRP: return text_at(debug->line_str, cursor_fixed(cursor, offset_size));
    case FORM_BLOCK1: return block(cursor, cursor_fixed(cursor, 1));
    case FORM_BLOCK2: return block(cursor, cursor_fixed(cursor, 2));
    case FORM_BLOCK4: return block(cursor, cursor_fixed(cursor, 4));
    case FORM_BLOCK:
    case FORM_EXPRLOC: return block(cursor, cursor_unsigned(cursor));
    case FORM_DATA16: return block(cursor, 16);
    default: return (Value){.kind = VALUE_NONE};
    }
}

static Abbreviations read_abbreviations(Cursor cursor) {
    Abbreviations table = {};
    for (uint64_t code; (code = cursor_unsigned(&cursor));) {
        Abbreviation next = {.code = code, .tag = (Tag)cursor_unsigned(&cursor)};
        next.has_children = cursor_byte(&cursor);
        next.forms = cursor;
        while (cursor_unsigned(&cursor))
            cursor_unsigned(&cursor);
        cursor_unsigned(&cursor);
        ARRAY_PUSH(table, next);
    }
    return table;
}

/* Compilers number them from 1. */
static const Abbreviation *find_abbreviation(const Abbreviations *table, uint64_t code) {
    return code <= table->count && table->items[code - 1].code == code ? &table->items[code - 1] : nullptr;
}

static bool skip_values(const Source *source, Cursor forms, Cursor *cursor) {
    while (cursor_unsigned(&forms))
        if (entries_read_value(source->debug, source->offset_size, cursor_unsigned(&forms), cursor).kind == VALUE_NONE)
            return false;
    return true;
}

/* Reads entries and their descendants, up to the zero that ends a list of children. */
static bool read_siblings(Source *source, const Abbreviations *table, Cursor *cursor) {
    for (;;) {
        const unsigned char *start = cursor->at;
        uint64_t code = cursor_unsigned(cursor);
        if (!code)
            return true;
        const Abbreviation *form = find_abbreviation(table, code);
        if (!form)
            return false;
        size_t index = source->entries.count;
        Entry entry = {.tag = form->tag, .source = source, .forms = form->forms, .start = start, .values = cursor->at};
        ARRAY_PUSH(source->entries, entry);
        if (!skip_values(source, form->forms, cursor) || (form->has_children && !read_siblings(source, table, cursor)))
            return false;
        source->entries.items[index].span = source->entries.count - index;
    }
}

Source *entries_read(const Debug *debug, Cursor *info) {
    const unsigned char *start = info->at;
    unsigned offset_size;
    Cursor cursor = cursor_take_record(info, &offset_size);
    uint64_t version = cursor_fixed(&cursor, 2);
    uint64_t abbreviations = cursor_fixed(&cursor, offset_size);
    if (version != 4 || cursor_byte(&cursor) != sizeof(void *))
        return nullptr;

    Source *source = alloc_zeroed(1, sizeof *source);
    *source = (Source){.debug = debug, .bytes = {start, cursor.end}, .offset_size = offset_size};
    Abbreviations table = read_abbreviations(cursor_from(debug->abbrev, abbreviations));
    bool sound = read_siblings(source, &table, &cursor) && source->entries.count;
    free(table.items);
    if (!sound) {
        entries_free(source);
        return nullptr;
    }
    const char *producer = entry_text(source->entries.items, AT_PRODUCER);
    source->by_clang = producer && strstr(producer, "clang version");
    return source;
}

void entries_free(Source *source) {
    free(source->entries.items);
    free(source);
}

Value entry_value(const Entry *entry, Attribute attribute) {
    const Source *source = entry->source;
    Cursor forms = entry->forms, values = {entry->values, source->bytes.end};
    for (uint64_t name; (name = cursor_unsigned(&forms));) {
        Value value = entries_read_value(source->debug, source->offset_size, cursor_unsigned(&forms), &values);
        if (name == attribute)
            return value;
    }
    return (Value){.kind = VALUE_NONE};
}

bool entry_has(const Entry *entry, Attribute attribute) { return entry_value(entry, attribute).kind != VALUE_NONE; }

uint64_t entry_number(const Entry *entry, Attribute attribute, uint64_t otherwise) {
    Value value = entry_value(entry, attribute);
    return value.kind == VALUE_NUMBER ? value.number : otherwise;
}

static int compare_start(const void *start, const void *entry) {
    const unsigned char *left = start, *right = ((const Entry *)entry)->start;
    return (left > right) - (left < right);
}

static Entry *follow(const Source *source, Value reference) {
    if (reference.kind != VALUE_REFERENCE)
        return nullptr;
    return bsearch(cursor_from(source->bytes, reference.number).at, source->entries.items, source->entries.count,
                   sizeof(Entry), compare_start);
}

/* The declaration or inline function that it completes, or null. */
static Entry *entry_origin(const Entry *entry) {
    Entry *origin = follow(entry->source, entry_value(entry, AT_ABSTRACT_ORIGIN));
    return origin ? origin : follow(entry->source, entry_value(entry, AT_SPECIFICATION));
}

static Value inherited_value(const Entry *entry, Attribute attribute) {
    Value value = {.kind = VALUE_NONE};
    while (entry && (value = entry_value(entry, attribute)).kind == VALUE_NONE)
        entry = entry_origin(entry);
    return value;
}

const char *entry_text(const Entry *entry, Attribute attribute) {
    Value value = inherited_value(entry, attribute);
    return value.kind == VALUE_TEXT ? value.text : nullptr;
}

Entry *entry_target(const Entry *entry, Attribute attribute) {
    return follow(entry->source, inherited_value(entry, attribute));
}

bool entry_extent(const Entry *entry, uintptr_t *start, uintptr_t *end) {
    Value low = entry_value(entry, AT_LOW_PC), high = entry_value(entry, AT_HIGH_PC);
    if (low.kind != VALUE_ADDRESS || high.kind == VALUE_NONE)
        return false;
    *start = low.number;
    *end = high.kind == VALUE_ADDRESS ? high.number : low.number + high.number;
    return true;
}

/* A list is pairs of offsets from a base, up to two zeros. A pair that starts with all ones sets the base. */
static bool ranges_cover(const Source *source, uint64_t offset, uintptr_t code) {
    Cursor list = cursor_from(source->debug->ranges, offset);
    uint64_t base = entry_value(source->entries.items, AT_LOW_PC).number;
    for (;;) {
        uint64_t start = cursor_fixed(&list, 8);
        uint64_t end = cursor_fixed(&list, 8);
        if (!start && !end)
            return false;
        if (start == UINT64_MAX)
            base = end;
        else if (base + start <= code && code < base + end)
            return true;
    }
}

bool entry_covers(const Entry *entry, uintptr_t code) {
    uintptr_t start, end;
    if (entry_extent(entry, &start, &end))
        return start <= code && code < end;
    Value ranges = entry_value(entry, AT_RANGES);
    return ranges.kind == VALUE_NONE || ranges_cover(entry->source, ranges.number, code);
}
