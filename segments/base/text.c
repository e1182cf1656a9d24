#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>

void text_add(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(nullptr, 0, format, arguments);
    va_end(arguments);
    ARRAY_RESERVE(*text, text->count + size + 1);
    va_start(arguments, format);
    text->count += (size_t)vsnprintf(text->items + text->count, size + 1, format, arguments);
    va_end(arguments);
}
