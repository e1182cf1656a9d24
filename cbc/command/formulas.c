#include "cbc/command/formulas.h"

#include <stdlib.h>
#include <string.h>

#include "cbc/command/failure.h"
#include "cbc/translator/emit.h"
#include "cbc/translator/token.h"

/* Whether a body, or the declaration of an old-style parameter, follows the parameters. */
static bool is_defined_at(const Token *name) {
    const Token *after = token_skip(name + 1);
    return token_is(after, "{") ||
           (after->kind == TOKEN_IDENTIFIER && !token_among(after, "__attribute__ __attribute __asm__ __asm asm"));
}

bool formulas_belong_in(const char *text) {
    for (const Token *token = token_lex(text, "", 1); token->kind != TOKEN_END; token = token_skip(token))
        if (token_is(token, "main") && token_is(token + 1, "(") && is_defined_at(token))
            return true;
    return false;
}

[[noreturn]] static void refuse(const char *line, const char *place, const char *at, const char *cause) {
    int column = (int)(at - line);
    fail("%s:%d: %s\n  %s\n  %*s^", place, column + 1, cause, line, column, "");
}

/* The quote that closes a literal, or null. */
static const char *end_of_literal(const char *opening) {
    for (const char *c = opening + 1; *c; c += *c == '\\' && c[1] ? 2 : 1)
        if (*c == *opening)
            return c;
    return nullptr;
}

/* Refuses what would upset the preprocessor, before the formula's parser could say what is wrong. */
static void check_line(const char *line, const char *place) {
    if (!line[strspn(line, " ")])
        refuse(line, place, line, "the formula is empty");
    ARRAY(const char *) open = {};
    for (const char *c = line; *c; c++) {
        if (*c == '"' || *c == '\'') {
            if (!end_of_literal(c))
                refuse(line, place, c, "this quote is never closed");
            c = end_of_literal(c);
        } else if (*c == '#' || *c == '\\' || (*c == '/' && (c[1] == '*' || c[1] == '/'))) {
            refuse(line, place, c, "a formula cannot hold a comment, a # or a backslash");
        } else if (strchr("([{", *c)) {
            ARRAY_PUSH(open, c);
        } else if (strchr(")]}", *c)) {
            if (!open.count)
                refuse(line, place, c, alloc_printf("this '%c' closes nothing", *c));
            if (*open.items[open.count - 1] != (*c == ')' ? '(' : *c == ']' ? '[' : '{'))
                break;
            open.count--;
        }
    }
    if (open.count)
        refuse(line, place, open.items[open.count - 1],
               alloc_printf("this '%c' is never closed", *open.items[open.count - 1]));
    free(open.items);
}

char *formulas_line(const char *formula, const char *origin, size_t number) {
    char *line = alloc_printf("%s", formula), *place = alloc_printf("%s:%zu", origin, number);
    for (char *blank = line; (blank = strpbrk(blank, "\t\n\v\f\r"));)
        *blank = ' ';
    check_line(line, place);
    free(place);
    return line;
}

void formulas_write(FILE *out, const Option_texts *formulas) {
    fputs("#include <cbc.h>\n", out);
    for (size_t number = 1; number <= formulas->count; number++) {
        const char *formula = formulas->items[number - 1];
        char *line = formulas_line(formula, "--ltl", number);
        char *quoted = emit_quoted(formula);
        fprintf(out, "#line %zu \"--ltl\"\ncbc__ltl(%s, %s,\n", number, quoted, quoted);
        fprintf(out, "#line %zu \"--ltl\"\n%s);\n", number, line);
        free(quoted);
        free(line);
    }
}
