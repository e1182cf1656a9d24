#include "base/json_reader.h"

#include "base/alloc.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DEPTH = 200 };

typedef struct {
    const char *at;
    size_t line, depth;
    const char *expected; /* why reading stopped */
} Reader;

typedef ARRAY(char) Bytes;

static bool fail(Reader *reader, const char *expected) {
    reader->expected = expected;
    return false;
}

static bool take(Reader *reader, const char *word) {
    size_t length = strlen(word);
    if (strncmp(reader->at, word, length) != 0)
        return false;
    reader->at += length;
    return true;
}

static void skip_space(Reader *reader) {
    for (; *reader->at && strchr(" \t\r\n", *reader->at); reader->at++)
        reader->line += *reader->at == '\n';
}

static bool digits(Reader *reader) {
    size_t count = strspn(reader->at, "0123456789");
    reader->at += count;
    return count > 0 || fail(reader, "a digit");
}

/* number = "-"? ("0" | digits) ("." digits)? (("e" | "E") ("+" | "-")? digits)? */
static bool number(Reader *reader) {
    take(reader, "-");
    if (!take(reader, "0") && !digits(reader))
        return false;
    if (take(reader, ".") && !digits(reader))
        return false;
    if (!take(reader, "e") && !take(reader, "E"))
        return true;
    if (!take(reader, "+"))
        take(reader, "-");
    return digits(reader);
}

static bool is_character(unsigned point) { return point < 0xD800 || (point > 0xDFFF && point <= 0x10FFFF); }

static int trailing_bytes(unsigned point) { return (point >= 0x80) + (point >= 0x800) + (point >= 0x10000); }

static bool utf8(Reader *reader, unsigned *point) {
    unsigned lead = (unsigned char)*reader->at++;
    int trailing = (lead >= 0xC0) + (lead >= 0xE0) + (lead >= 0xF0);
    *point = trailing ? lead & (0x7FU >> trailing) : lead;
    for (int i = 0; i < trailing; i++) {
        if ((*reader->at & 0xC0) != 0x80)
            return fail(reader, "UTF-8");
        *point = *point << 6 | (*reader->at++ & 0x3F);
    }
    return (trailing == trailing_bytes(*point) && is_character(*point)) || fail(reader, "UTF-8");
}

static void push_utf8(Bytes *bytes, unsigned point) {
    static const unsigned char lead[] = {0, 0xC0, 0xE0, 0xF0};
    int trailing = trailing_bytes(point);
    ARRAY_PUSH(*bytes, (char)(lead[trailing] | point >> 6 * trailing));
    while (trailing--)
        ARRAY_PUSH(*bytes, (char)(0x80 | (point >> 6 * trailing & 0x3F)));
}

static bool hex_unit(Reader *reader, unsigned *unit) {
    char text[5] = {};
    for (int i = 0; i < 4; i++) {
        if (!isxdigit((unsigned char)*reader->at))
            return fail(reader, "a hexadecimal digit");
        text[i] = *reader->at++;
    }
    *unit = (unsigned)strtoul(text, nullptr, 16);
    return true;
}

/* What follows a backslash. */
static bool escape(Reader *reader, unsigned *point) {
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    const char *letter = memchr(letters, *reader->at, sizeof letters - 1);
    if (letter) {
        reader->at++;
        *point = (unsigned char)meanings[letter - letters];
        return true;
    }
    if (!take(reader, "u") || !hex_unit(reader, point))
        return fail(reader, "an escape");
    unsigned low;
    if (*point >> 10 == 0xD800 >> 10 && take(reader, "\\u") && hex_unit(reader, &low) && low >> 10 == 0xDC00 >> 10)
        *point = 0x10000 + ((*point & 0x3FF) << 10 | (low & 0x3FF));
    return is_character(*point) || fail(reader, "a pair of surrogates");
}

static bool string(Reader *reader, const char **content, size_t *length) {
    if (!take(reader, "\""))
        return fail(reader, "a string");
    Bytes bytes = {};
    while (!take(reader, "\"")) {
        unsigned point;
        if ((unsigned char)*reader->at < ' ')
            return fail(reader, "the end of the string");
        if (!(take(reader, "\\") ? escape(reader, &point) : utf8(reader, &point)))
            return false;
        push_utf8(&bytes, point);
    }
    *length = bytes.count;
    ARRAY_PUSH(bytes, '\0');
    *content = bytes.items;
    return true;
}

/* key = string ":" */
static bool key(Reader *reader, JsonValue *member) {
    size_t length;
    skip_space(reader);
    if (!string(reader, &member->key, &length))
        return false;
    if (length != strlen(member->key))
        return fail(reader, "a key with no null character");
    skip_space(reader);
    return take(reader, ":") || fail(reader, "':'");
}

static int by_text(const void *left, const void *right) { return strcmp(*(char *const *)left, *(char *const *)right); }

static bool has_distinct_keys(const JsonValue *object) {
    ARRAY(const char *) keys = {};
    for (const JsonValue *member = object->first; member; member = member->next)
        ARRAY_PUSH(keys, member->key);
    if (keys.count)
        qsort(keys.items, keys.count, sizeof *keys.items, by_text);
    bool distinct = true;
    for (size_t i = 1; i < keys.count && distinct; i++)
        distinct = strcmp(keys.items[i - 1], keys.items[i]) != 0;
    free(keys.items);
    return distinct;
}

static bool value(Reader *reader, JsonValue *result);

/* items = (key? value ("," key? value)*)? closer */
static bool items(Reader *reader, JsonValue *parent, JsonKind kind, const char *closer) {
    parent->kind = kind;
    skip_space(reader);
    if (take(reader, closer))
        return true;
    if (++reader->depth > MAX_DEPTH)
        return fail(reader, "less nesting");
    JsonValue **link = &parent->first;
    do {
        JsonValue *item = alloc_zeroed(1, sizeof *item);
        if ((kind == JSON_OBJECT && !key(reader, item)) || !value(reader, item))
            return false;
        *link = item;
        link = &item->next;
        skip_space(reader);
    } while (take(reader, ","));
    reader->depth--;
    if (kind == JSON_OBJECT && !has_distinct_keys(parent))
        return fail(reader, "no key twice in the object that ends");
    return take(reader, closer) || fail(reader, "',' or a closing bracket");
}

/* value = "{" items | "[" items | string | "true" | "false" | "null" | number */
static bool value(Reader *reader, JsonValue *result) {
    skip_space(reader);
    const char *start = reader->at;
    result->line = reader->line;
    if (take(reader, "{"))
        return items(reader, result, JSON_OBJECT, "}");
    if (take(reader, "["))
        return items(reader, result, JSON_ARRAY, "]");
    if (*start == '"') {
        result->kind = JSON_STRING;
        return string(reader, &result->text, &result->length);
    }
    bool literal = take(reader, "true") || take(reader, "false") || take(reader, "null");
    if (!literal && !number(reader))
        return reader->at == start && fail(reader, "a value");
    result->kind = literal ? JSON_LITERAL : JSON_NUMBER;
    result->text = alloc_printf("%.*s", (int)(reader->at - start), start);
    return true;
}

const JsonValue *json_read(const char *text, size_t length, const char **error) {
    Reader reader = {.at = text, .line = 1, .expected = "nothing more"};
    JsonValue *root = alloc_zeroed(1, sizeof *root);
    if (value(&reader, root)) {
        skip_space(&reader);
        if (reader.at == text + length)
            return root;
    }
    *error = alloc_printf("expected %s at line %zu, byte %td", reader.expected, reader.line, reader.at - text);
    return nullptr;
}

const JsonValue *json_member(const JsonValue *object, const char *key) {
    if (!object || object->kind != JSON_OBJECT)
        return nullptr;
    const JsonValue *member = object->first;
    while (member && strcmp(member->key, key) != 0)
        member = member->next;
    return member;
}

const char *json_member_text(const JsonValue *object, const char *key) {
    const JsonValue *member = json_member(object, key);
    return member ? member->text : nullptr;
}
