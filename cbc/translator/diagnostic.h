/* diagnostic.h: errors in the user's source. */
#ifndef CBC_TRANSLATOR_DIAGNOSTIC_H
#define CBC_TRANSLATOR_DIAGNOSTIC_H

#include "cbc/translator/token.h"

/* Prints file:line:column, the message, the user's own line and a caret on standard error, and exits with status 2. */
[[noreturn, gnu::format(printf, 2, 3)]] void diagnostic_error(const Token *at, const char *format, ...);

#endif
