/* translate.h: from preprocessed Continuation based C to preprocessed C, written against cbc_abi.h.
 * The output keeps line markers and pragmas, so the compiler and the debugger speak of the user's own lines. */
#ifndef CBC_TRANSLATOR_TRANSLATE_H
#define CBC_TRANSLATOR_TRANSLATE_H

#include <stdio.h>

typedef struct {
    bool check; /* for the tableau */
    bool clang;
} TranslateOptions;

/* An error in the source gets a message on standard error, and ends the process with status 2. */
void translate(const char *preprocessed_text, TranslateOptions options, FILE *out);

#endif
