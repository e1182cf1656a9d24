/* token.h: the tokens of preprocessed C.
 * Tokens lie in one array that ends with a TOKEN_END, and point into the text that was lexed, which must outlive them.
 * Line markers become positions, and comments are dropped. Nothing is freed before the process ends. */
#ifndef CBC_TRANSLATOR_TOKEN_H
#define CBC_TRANSLATOR_TOKEN_H

typedef enum {
    TOKEN_END,
    TOKEN_IDENTIFIER, /* keywords too */
    TOKEN_NUMBER,
    TOKEN_STRING, /* with its prefix and quotes */
    TOKEN_CHARACTER,
    TOKEN_EMBED,      /* a whole #embed directive */
    TOKEN_PUNCTUATOR, /* the longest that C has: <-> is < and ->, and [] is two; also any stray character */
} TokenKind;

typedef struct Token {
    TokenKind kind;
    const char *text; /* not terminated; a digraph reads as what it stands for */
    int length;
    const char *file;
    int line, column;       /* from 1; the column counts bytes of the preprocessed line */
    const char *line_start; /* of the preprocessed line */
    bool spaced;            /* white space or a new line precedes it */
    bool system;            /* it comes from a system header */
    int span;               /* from a bracket to its partner, in tokens; 0 if it has none */
    /* The #pragma lines between the last token and this one, each with its newline, or null. */
    const char *directives;
    int included_at; /* the line of the main file that brought in its header; 0 in the main file itself */

    /* What the translator's parser learns. */
    struct Symbol *symbol;
    int role;
    struct Token *copy_end; /* of a value that starts here and must pass through a temporary */
} Token;

/* The text starts at this file and line, unless its own line markers say otherwise. */
Token *token_lex(const char *text, const char *file, int line);

bool token_is(const Token *token, const char *text);

/* Whether it is one of the words, which single spaces separate. */
bool token_among(const Token *token, const char *words);

bool token_starts_with(const Token *token, const char *prefix);
bool token_equal(const Token *one, const Token *other);

/* The token after this one, or after its partner if it opens a bracket. TOKEN_END is followed by itself. */
Token *token_skip(const Token *token);

/* The TOKEN_END that closes a text. */
const Token *token_end(const Token *token);

/* A terminated copy of its text. */
char *token_text(const Token *token);

/* A copy of the text that a plain string literal stands for. */
char *token_unquoted(const Token *token);

/* The tokens from `first` up to `end` on one line, with a space wherever there was any. */
char *token_spelling(const Token *first, const Token *end);

#endif
