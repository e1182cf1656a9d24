/* increments.h: where an element must be read before it is incremented, so that its index is checked.
 * Clang checks the operand of ++ and -- as it does that of &, which may lie just past the array's end. */
#ifndef CBC_TRANSLATOR_INCREMENTS_H
#define CBC_TRANSLATOR_INCREMENTS_H

#include "cbc/translator/syntax.h"

typedef struct {
    const Token *element, *element_end, *end;
} Increment;

/* Whether an increment or decrement starts here, of an element that can be evaluated twice. */
bool increments_find(const Token *first, Increment *increment);

#endif
