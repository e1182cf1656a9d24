#include "report/traces/trace.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/basics.h"
#include "base/json.h"
#include "base/json_reader.h"

#define FORMAT "cbc trace"

/* Unlike a report's text, a word must come back exactly, so one that is not UTF-8 is written as its bytes. */
static void write_word(FILE *out, const char *before, const char *word) {
    fputs(before, out);
    if (json_is_utf8(word, strlen(word))) {
        json_string(out, word, strlen(word));
        return;
    }
    for (const char *c = word; *c; c++)
        fprintf(out, "%s%d", c == word ? "[" : ", ", (unsigned char)*c);
    putc(']', out);
}

static void write_words(FILE *out, const char *key, const TraceWords *words) {
    fprintf(out, ",\n  \"%s\": [", key);
    ARRAY_EACH(word, *words)
        write_word(out, word == words->items ? "" : ", ", *word);
    putc(']', out);
}

static void write_move(FILE *out, const TraceMove *move) {
    if (move->mover == TRACE_MAIN) {
        fputs("{\"by\": \"main\"", out);
    } else if (move->mover == TRACE_TASK) {
        fprintf(out, "{\"by\": \"task\", \"task\": %d", move->number);
    } else {
        write_word(out, "{\"by\": \"property\", \"property\": ", move->property);
        fprintf(out, ", \"index\": %d", move->number);
    }
    if (move->segment)
        write_word(out, ", \"segment\": ", move->segment);
    fputs(", \"choices\": [", out);
    ARRAY_EACH(choice, move->choices)
        fprintf(out, "%s%d", choice == move->choices.items ? "" : ", ", *choice);
    fputs("]}", out);
}

void trace_write(FILE *out, const Trace *trace) {
    fprintf(out, "{\n  \"format\": \"" FORMAT "\",\n  \"version\": %d", TRACE_VERSION);
    write_word(out, ",\n  \"digest\": ", trace->digest);
    write_words(out, "flags", &trace->flags);
    write_words(out, "ltl", &trace->formulas);
    write_words(out, "argv", &trace->argv);
    write_word(out, ",\n  \"fairness\": ", options_fairness_name(trace->fairness));
    write_word(out, ",\n  \"kind\": ", trace->kind);
    fputs(",\n  \"message\": ", out);
    json_string(out, trace->message, strlen(trace->message));
    if (trace->is_lasso)
        fprintf(out, ",\n  \"loop\": %zu", trace->loop);
    fputs(",\n  \"moves\": [", out);
    ARRAY_EACH(move, trace->moves) {
        fputs(move == trace->moves.items ? "\n    " : ",\n    ", out);
        write_move(out, move);
    }
    fputs("\n  ]\n}\n", out);
}

/* Reading goes on past a fault, with harmless values, and the first fault is the one reported. */
static const char *problem;

static void expect(bool holds, const JsonValue *value, const char *what) {
    if (!holds && !problem)
        problem = alloc_printf("%zu: expected %s", value->line, what);
}

static const JsonValue *member(const JsonValue *object, const char *key) {
    const JsonValue *value = json_member(object, key);
    if (!value && !problem)
        expect(false, object, alloc_printf("an object with \"%s\"", key));
    return value ? value : object;
}

static const JsonValue *first_item(const JsonValue *array) {
    expect(array->kind == JSON_ARRAY, array, "an array");
    return array->first;
}

static int read_number(const JsonValue *value) {
    const char *text = value->kind == JSON_NUMBER ? value->text : "";
    long number = *text && !text[strspn(text, "0123456789")] ? strtol(text, nullptr, 10) : LONG_MAX;
    expect(number <= INT_MAX, value, "a whole number from 0 to 2147483647");
    return problem ? 0 : (int)number;
}

static const char *read_word(const JsonValue *value) {
    if (value->kind != JSON_ARRAY) {
        expect(value->kind == JSON_STRING && value->length == strlen(value->text), value, "a string with no null byte");
        return problem ? "" : value->text;
    }
    ARRAY(char) bytes = {};
    for (const JsonValue *item = value->first; item; item = item->next) {
        int byte = read_number(item);
        expect(byte > 0 && byte <= UCHAR_MAX, item, "a byte from 1 to 255");
        ARRAY_PUSH(bytes, (char)byte);
    }
    ARRAY_PUSH(bytes, '\0');
    return bytes.items;
}

const char *trace_printable(const char *text) {
    char *copy = alloc_printf("%s", text);
    for (char *c = copy; *c; c++)
        if ((unsigned char)*c < ' ' || *c == 0x7f)
            *c = '?';
    return copy;
}

static void read_words(const JsonValue *array, TraceWords *words) {
    for (const JsonValue *item = first_item(array); item; item = item->next)
        ARRAY_PUSH(*words, read_word(item));
}

static TraceMove read_move(const JsonValue *object) {
    TraceMove move = {.mover = TRACE_MAIN};
    const char *by = read_word(member(object, "by"));
    if (strcmp(by, "task") == 0) {
        move.mover = TRACE_TASK;
        move.number = read_number(member(object, "task"));
    } else if (strcmp(by, "property") == 0) {
        move.mover = TRACE_PROPERTY;
        move.property = read_word(member(object, "property"));
        move.number = read_number(member(object, "index"));
    } else {
        expect(strcmp(by, "main") == 0, object, "a move by main, a task or a property");
    }
    if (move.mover == TRACE_TASK || json_member(object, "segment"))
        move.segment = read_word(member(object, "segment"));
    for (const JsonValue *item = first_item(member(object, "choices")); item; item = item->next)
        ARRAY_PUSH(move.choices, read_number(item));
    return move;
}

static Fairness read_fairness(const JsonValue *value) {
    Fairness fairness = FAIR_WEAK;
    while (fairness <= FAIR_STRONG && strcmp(read_word(value), options_fairness_name(fairness)) != 0)
        fairness++;
    expect(fairness <= FAIR_STRONG, value, "none, weak or strong");
    return fairness;
}

static void read_version_1(const JsonValue *root, Trace *trace) {
    trace->digest = read_word(member(root, "digest"));
    read_words(member(root, "flags"), &trace->flags);
    read_words(member(root, "ltl"), &trace->formulas);
    read_words(member(root, "argv"), &trace->argv);
    expect(trace->argv.count, member(root, "argv"), "the program's name in \"argv\"");
    trace->fairness = read_fairness(member(root, "fairness"));
    trace->kind = read_word(member(root, "kind"));
    trace->message = read_word(member(root, "message"));
    for (const JsonValue *item = first_item(member(root, "moves")); item && !problem; item = item->next)
        ARRAY_PUSH(trace->moves, read_move(item));
    const JsonValue *loop = json_member(root, "loop");
    if (loop) {
        trace->is_lasso = true;
        trace->loop = (size_t)read_number(loop);
        expect(trace->loop < trace->moves.count, loop, "the index of a move in \"loop\"");
    }
}

/* Reading stops at a null byte, which no JSON holds, so a large binary file is refused at once. */
static const char *read_json(const char *path, const JsonValue **root) {
    FILE *file = fopen(path, "re");
    char *text = nullptr;
    size_t capacity = 0;
    ssize_t length = file ? getdelim(&text, &capacity, '\0', file) : -1;
    const char *error = length >= 0 ? nullptr : file && feof(file) ? "it is empty" : strerror(errno);
    if (file)
        fclose(file);
    if (length >= 0) {
        size_t mark = bom_size(text);
        *root = json_read(text + mark, (size_t)length - mark, &error);
    }
    free(text);
    return error;
}

const char *trace_read(const char *path, Trace *trace) {
    const JsonValue *root = nullptr;
    const char *error = read_json(path, &root);
    if (!root)
        return alloc_printf("cannot read the trace %s: %s", path, error);
    const char *format = json_member_text(root, "format");
    if (!format || strcmp(format, FORMAT) != 0)
        return alloc_printf("%s is not a trace: cbc check --trace FILE saves one", path);
    problem = nullptr;
    int version = read_number(member(root, "version"));
    expect(version > 0, member(root, "version"), "a version from 1");
    if (version > TRACE_VERSION)
        return alloc_printf("%s is a trace of version %d, and this cbc reads up to version %d: use a newer cbc", path,
                            version, TRACE_VERSION);
    *trace = (Trace){};
    read_version_1(root, trace);
    return problem ? alloc_printf("%s:%s", path, problem) : nullptr;
}
