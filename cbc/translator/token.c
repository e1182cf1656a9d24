#include "cbc/translator/token.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"

typedef struct {
    const char *cursor, *line_start;
    Token next;             /* the position and the flags of the token to come */
    ARRAY(char) directives; /* those that it will carry */
    int depth;              /* of nested headers */
    ARRAY(Token) tokens;
    ARRAY(size_t) open; /* brackets without a partner so far */
} Lexer;

static bool is_word_byte(char c) { return isalnum((unsigned char)c) || c == '_' || c == '$' || (c & 0x80); }

static void move_to(Lexer *lexer, const char *end) {
    for (; lexer->cursor < end; lexer->cursor++)
        if (*lexer->cursor == '\n') {
            lexer->next.line++;
            lexer->line_start = lexer->cursor + 1;
        }
}

static const char *quoted_end(const char *quote) {
    const char *p = quote + 1;
    while (*p && *p != '\n' && *p != *quote)
        p += p[0] == '\\' && p[1] && p[1] != '\n' ? 2 : 1;
    return p + (*p == *quote);
}

/* R"tag( ... )tag", which GNU C takes. */
static const char *raw_string_end(const char *quote) {
    size_t tag = strcspn(quote + 1, "(\" \n");
    if (quote[tag + 1] == '(')
        for (const char *p = quote; (p = strchr(p, ')')); p++)
            if (!strncmp(p + 1, quote + 1, tag) && p[tag + 1] == '"')
                return p + tag + 2;
    return quoted_end(quote);
}

static char *unquote(const char *p, const char *end) {
    char *text = alloc_zeroed(end - p, 1), *out = text;
    for (p++; p < end - 1;) {
        if (*p != '\\') {
            *out++ = *p++;
        } else if (isdigit((unsigned char)*++p)) {
            int byte = 0;
            for (int digits = 0; digits < 3 && isdigit((unsigned char)*p); digits++)
                byte = 8 * byte + *p++ - '0';
            *out++ = (char)byte;
        } else {
            *out++ = (char)(*p == 'n' ? '\n' : *p == 't' ? '\t' : *p);
            p++;
        }
    }
    return text;
}

/* marker = "#" line [ file { flag } ], where the flag 1 enters a header, 2 leaves one, and 3 marks a system one */
static void marker(Lexer *lexer, const char *number, const char *end) {
    char *rest;
    int from = lexer->next.line;
    lexer->next.line = (int)strtol(number, &rest, 10) - 1;
    const char *quote = memchr(rest, '"', end - rest);
    if (!quote)
        return;
    const char *flags = quoted_end(quote);
    lexer->next.file = unquote(quote, flags);
    lexer->next.system = memchr(flags, '3', end - flags);
    if (memchr(flags, '1', end - flags) && lexer->depth++ == 0)
        lexer->next.included_at = from > 0 ? from : 1;
    if (memchr(flags, '2', end - flags) && --lexer->depth == 0)
        lexer->next.included_at = 0;
}

static void directive(Lexer *lexer) {
    const char *end = strchrnul(lexer->cursor, '\n');
    const char *word = lexer->cursor + 1 + strspn(lexer->cursor + 1, " \t");
    if (isdigit((unsigned char)*word)) {
        marker(lexer, word, end);
    } else {
        for (const char *p = lexer->cursor; p < end; p++)
            ARRAY_PUSH(lexer->directives, *p);
        ARRAY_PUSH(lexer->directives, '\n');
    }
    lexer->cursor = end;
}

/* GCC leaves the middle of a long #embed as a directive of several lines, which stands for numbers and commas. */
static bool is_embed(const char *p) { return !strncmp(p, "#embed ", strlen("#embed ")); }

static void skip_space(Lexer *lexer) {
    for (;; lexer->next.spaced = true) {
        const char *p = lexer->cursor;
        if (isspace((unsigned char)*p)) {
            move_to(lexer, p + 1);
        } else if (p[0] == '/' && p[1] == '/') {
            lexer->cursor = strchrnul(p, '\n');
        } else if (p[0] == '/' && p[1] == '*') {
            const char *close = strstr(p + 2, "*/");
            move_to(lexer, close ? close + 2 : p + strlen(p));
        } else if (*p == '#' && lexer->line_start + strspn(lexer->line_start, " \t") == p && !is_embed(p)) {
            directive(lexer);
        } else {
            return;
        }
    }
}

static const char *number_end(const char *p) {
    for (p++;; p++) {
        bool sign = (*p == '+' || *p == '-') && strchr("eEpP", p[-1]);
        bool separator = *p == '\'' && is_word_byte(p[1]);
        if (!is_word_byte(*p) && *p != '.' && !sign && !separator)
            return p;
    }
}

static const char *word_end(const char *p) {
    while (is_word_byte(*p) || (p[0] == '\\' && (p[1] == 'u' || p[1] == 'U')))
        p++;
    return p;
}

static int punctuator_length(const char *p) {
    static const char *const longer[] = {
        "<<=", ">>=", "...", "->", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&",
        "||",  "*=",  "/=",  "%=", "+=", "-=", "&=", "^=", "|=", "<:", ":>", "<%", "%>"};
    for (size_t i = 0; i < COUNT_OF(longer); i++)
        if (*p == *longer[i] && !strncmp(p, longer[i], strlen(longer[i])))
            return (int)strlen(longer[i]);
    return 1;
}

/* Sets the kind and the length of the token that starts at token->text. */
static void measure(Token *token) {
    const char *p = token->text, *end = word_end(p);
    token->length = (int)(end - p);
    if (!*p) {
        token->kind = TOKEN_END;
    } else if (is_embed(p) && strchr(p, ')')) {
        token->kind = TOKEN_EMBED;
        end = strchr(p, ')') + 1;
    } else if (isdigit((unsigned char)p[*p == '.'])) {
        token->kind = TOKEN_NUMBER;
        end = number_end(p);
    } else if (*end == '"' && token_among(token, "R LR uR UR u8R")) {
        token->kind = TOKEN_STRING;
        end = raw_string_end(end);
    } else if ((*end == '"' || *end == '\'') && (end == p || token_among(token, "L u U u8"))) {
        token->kind = *end == '"' ? TOKEN_STRING : TOKEN_CHARACTER;
        end = quoted_end(end);
    } else if (end > p) {
        token->kind = TOKEN_IDENTIFIER;
    } else {
        token->kind = TOKEN_PUNCTUATOR;
        end = p + punctuator_length(p);
    }
    token->length = (int)(end - p);
}

static void respell_digraph(Token *token) {
    static const char *const digraphs[][2] = {{"<:", "["}, {":>", "]"}, {"<%", "{"}, {"%>", "}"}};
    for (size_t i = 0; i < COUNT_OF(digraphs); i++)
        if (token_is(token, digraphs[i][0])) {
            token->text = digraphs[i][1];
            token->length = 1;
        }
}

/* Pairs the newest token with its opener, if it closes the innermost bracket. */
static void pair_bracket(Lexer *lexer) {
    size_t newest = lexer->tokens.count - 1;
    Token *token = &lexer->tokens.items[newest];
    if (token_among(token, "( [ {")) {
        ARRAY_PUSH(lexer->open, newest);
    } else if (lexer->open.count && token_among(token, ") ] }")) {
        Token *opener = &lexer->tokens.items[lexer->open.items[lexer->open.count - 1]];
        if (strchr("()[]{}", *opener->text)[1] != *token->text)
            return;
        opener->span = (int)(token - opener);
        token->span = -opener->span;
        lexer->open.count--;
    }
}

Token *token_lex(const char *text, const char *file, int line) {
    Lexer lexer = {.cursor = text, .line_start = text, .next = {.file = file, .line = line, .spaced = true}};
    for (;; lexer.next.spaced = false) {
        skip_space(&lexer);
        Token token = lexer.next;
        token.text = lexer.cursor;
        token.line_start = lexer.line_start;
        token.column = (int)(lexer.cursor - lexer.line_start) + 1;
        if (lexer.directives.count)
            token.directives = alloc_printf("%.*s", (int)lexer.directives.count, lexer.directives.items);
        lexer.directives.count = 0;
        measure(&token);
        move_to(&lexer, token.text + token.length);
        if (token.kind == TOKEN_PUNCTUATOR)
            respell_digraph(&token);
        ARRAY_PUSH(lexer.tokens, token);
        if (token.kind == TOKEN_PUNCTUATOR)
            pair_bracket(&lexer);
        if (token.kind == TOKEN_END)
            break;
    }
    free(lexer.open.items);
    free(lexer.directives.items);
    return lexer.tokens.items;
}

bool token_is(const Token *token, const char *text) {
    return *token->text == *text && !strncmp(token->text, text, token->length) && !text[token->length];
}

bool token_among(const Token *token, const char *words) {
    for (const char *word = words; token->length && (word = strchr(word, *token->text)); word++)
        if ((word == words || word[-1] == ' ') && !strncmp(word, token->text, token->length) &&
            (word[token->length] == ' ' || !word[token->length]))
            return true;
    return false;
}

bool token_starts_with(const Token *token, const char *prefix) {
    return (size_t)token->length >= strlen(prefix) && !strncmp(token->text, prefix, strlen(prefix));
}

bool token_equal(const Token *one, const Token *other) {
    return one->length == other->length && !memcmp(one->text, other->text, one->length);
}

Token *token_skip(const Token *token) {
    return (Token *)token + (token->span > 0 ? token->span : 0) + (token->kind != TOKEN_END);
}

const Token *token_end(const Token *token) {
    while (token->kind != TOKEN_END)
        token++;
    return token;
}

char *token_text(const Token *token) { return alloc_printf("%.*s", token->length, token->text); }

char *token_unquoted(const Token *token) { return unquote(token->text, token->text + token->length); }

char *token_spelling(const Token *first, const Token *end) {
    ARRAY(char) text = {};
    for (const Token *token = first; token < end; token++) {
        if (token > first && token->spaced)
            ARRAY_PUSH(text, ' ');
        for (int i = 0; i < token->length; i++)
            ARRAY_PUSH(text, token->text[i]);
    }
    ARRAY_PUSH(text, '\0');
    return text.items;
}
