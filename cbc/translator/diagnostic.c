#include "cbc/translator/diagnostic.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/alloc.h"
#include "base/basics.h"

/* The token's line as the user wrote it, or null if it cannot be read again. */
static char *source_line(const Token *at) {
    struct stat status;
    FILE *file = !stat(at->file, &status) && S_ISREG(status.st_mode) ? fopen(at->file, "r") : nullptr;
    if (!file)
        return nullptr;
    char *line = nullptr;
    size_t capacity = 0;
    int number = 0;
    while (number < at->line && getline(&line, &capacity, file) >= 0)
        number++;
    fclose(file);
    if (!line || number < at->line) {
        free(line);
        return nullptr;
    }
    line[strcspn(line, "\r\n")] = '\0';
    const char *start = line + bom_size(line);
    return memmove(line, start, strlen(start) + 1);
}

/* The token's line after preprocessing. That of an --ltl formula ends with a ");" which the user did not write. */
static char *lexed_line(const Token *at) {
    int length = (int)strcspn(at->line_start, "\r\n");
    if (!strcmp(at->file, "--ltl") && length >= 2 && !strncmp(at->line_start + length - 2, ");", 2))
        length -= 2;
    return alloc_printf("%.*s", length, at->line_start);
}

static bool joined(char left, char right) {
    return (isalnum((unsigned char)left) || left == '_') && (isalnum((unsigned char)right) || right == '_');
}

/* Preprocessing moves tokens along their line, so take the nearest place that spells this one. Failing that, it came
 * from a macro, and the line's first word will do. */
static int offset_in(const char *line, const Token *at) {
    int best = -1, wanted = at->column - 1;
    for (int i = 0; line[i] && at->length; i++) {
        if (strncmp(line + i, at->text, at->length) != 0 || (i && joined(line[i - 1], line[i])) ||
            joined(line[i + at->length - 1], line[i + at->length]))
            continue;
        if (best < 0 || abs(i - wanted) < abs(best - wanted))
            best = i;
    }
    return best < 0 ? (int)strspn(line, " \t") : best;
}

static void show_caret(const char *line, int offset) {
    fprintf(stderr, "  %s\n  ", line);
    for (int i = 0; i < offset && line[i]; i++)
        if ((line[i] & 0xC0) != 0x80) /* one column for each UTF-8 character */
            fputc(line[i] == '\t' ? '\t' : ' ', stderr);
    fputs("^\n", stderr);
}

void diagnostic_error(const Token *at, const char *format, ...) {
    char *line = source_line(at);
    int offset = line ? offset_in(line, at) : at->column - 1;
    if (!line)
        line = lexed_line(at);
    fprintf(stderr, "%s:%d:%d: error: ", at->file, at->line, offset + 1);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    show_caret(line, offset);
    free(line);
    exit(2);
}
