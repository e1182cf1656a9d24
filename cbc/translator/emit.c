#include "cbc/translator/emit.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"

enum { MAX_BLANK_LINES = 8, MAX_INDENT = 200 };

static struct {
    FILE *out;
    const char *main_file, *file; /* the second is null if a marker is due */
    int line, column, included_at;
    bool system, quiet;
    const Token *last; /* the token that ends the output, if one does */
} output;

char *emit_quoted(const char *text) {
    char *quoted = alloc_zeroed(4 * strlen(text) + 3, 1), *p = quoted;
    *p++ = '"';
    for (; *text; text++) {
        if ((unsigned char)*text < ' ') {
            p += sprintf(p, "\\%03o", *text);
            continue;
        }
        if (*text == '"' || *text == '\\')
            *p++ = '\\';
        *p++ = *text;
    }
    *p = '"';
    return quoted;
}

static void end_line(void) {
    fputc('\n', output.out);
    output.line++;
    output.column = 1;
    output.last = nullptr;
}

static void marker(const char *file, int line, const char *nesting, bool system) {
    if (output.column > 1)
        end_line();
    char *quoted = emit_quoted(file);
    fprintf(output.out, "# %d %s%s%s\n", line, quoted, nesting, system ? " 3" : "");
    free(quoted);
    output.file = file;
    output.line = line;
    output.system = system;
}

/* Compilers keep some warnings for the main file, so headers are entered and left. Their nesting is flattened. */
static void enter_header(const Token *at, bool system) {
    if (output.included_at)
        marker(output.main_file, output.included_at + 1, " 2", false);
    if (at->included_at) {
        marker(output.main_file, at->included_at, "", false);
        marker(at->file, at->line, " 1", system);
    }
    output.included_at = at->included_at;
}

static void move_to(const Token *at, bool system) {
    if (at->included_at != output.included_at)
        enter_header(at, system);
    bool same_file = output.file && (output.file == at->file || !strcmp(output.file, at->file));
    if (!same_file || system != output.system || at->line < output.line || at->line > output.line + MAX_BLANK_LINES)
        marker(at->file, at->line, "", system);
    while (output.line < at->line)
        end_line();
}

void emit_begin(const char *input, FILE *out) {
    const char *end = strchrnul(input, '\n');
    if (strncmp(input, "# ", 2) != 0)
        end = input;
    char *first_line = alloc_printf("%.*s\n", (int)(end - input), input);
    output.out = out;
    output.column = 1;
    output.main_file = token_lex(first_line, "<input>", 1)->file;
    fputs(first_line, out);
    const char *second_end = strchrnul(end + (*end != '\0'), '\n');
    if (second_end - end > 3 && end[1] == '#' && !strncmp(second_end - 3, "//\"", 3))
        fprintf(out, "%.*s\n", (int)(second_end - end - 1), end + 1);
}

void emit_end(void) { end_line(); }

static void emit_embed(const Token *token) {
    marker(token->file, token->line, "", true);
    fprintf(output.out, "%.*s", token->length, token->text);
    end_line();
    output.file = nullptr;
}

void emit_token(const Token *token) {
    if (token->kind == TOKEN_EMBED) {
        emit_embed(token);
        return;
    }
    move_to(token, token->system || output.quiet);
    int gap = token->column <= MAX_INDENT ? token->column - output.column : 0;
    if (gap <= 0)
        gap = output.column > 1 && (token->spaced || output.last != token - 1);
    bool is_code = token_is(token, "__code");
    const char *text = is_code ? "cbc__jump" : token->text;
    int length = is_code ? (int)strlen(text) : token->length;
    output.column += fprintf(output.out, "%*s%.*s", gap, "", length, text);
    output.last = token;
    if (token->kind == TOKEN_STRING && memchr(text, '\n', length))
        output.file = nullptr;
}

void emit_text(const Token *at, const char *format, ...) {
    move_to(at, true);
    fputc(' ', output.out);
    va_list arguments;
    va_start(arguments, format);
    output.column += 1 + vfprintf(output.out, format, arguments);
    va_end(arguments);
    output.last = nullptr;
}

void emit_directives(const Token *at, const char *lines) {
    int count = 0;
    for (const char *p = lines; *p; p++)
        count += *p == '\n';
    move_to(at, at->system || output.quiet);
    marker(at->file, at->line > count ? at->line - count : 1, "", output.system);
    fputs(lines, output.out);
    output.line += count;
}

bool emit_quietly(bool quiet) {
    bool old = output.quiet;
    output.quiet = quiet;
    return old;
}
