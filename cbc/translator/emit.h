/* emit.h: writes preprocessed C in which every token keeps its file, its line and, where there is room, its column.
 * Generated text is marked as if it came from a system header, so that no warning option objects to it. */
#ifndef CBC_TRANSLATOR_EMIT_H
#define CBC_TRANSLATOR_EMIT_H

#include <stdio.h>

#include "cbc/translator/token.h"

/* Opens the output with the input's first line markers, which name the main file and the directory. */
void emit_begin(const char *input, FILE *out);
void emit_end(void);

/* One of the user's tokens, with __code spelt as the ABI does. */
void emit_token(const Token *token);

/* Generated text of one line, that counts as being on the token's line. */
[[gnu::format(printf, 2, 3)]] void emit_text(const Token *at, const char *format, ...);

/* Whole lines that each start with #. */
void emit_directives(const Token *at, const char *lines);

/* While quiet, the user's tokens count as generated too: a copy should not repeat a warning. Gives the old setting. */
bool emit_quietly(bool quiet);

/* The text as a string literal. */
char *emit_quoted(const char *text);

#endif
