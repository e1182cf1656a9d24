#include "report/ink.h"

#include <stdarg.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/alloc.h"

static bool is_coloured(FILE *out) {
    const char *refusal = getenv("NO_COLOR");
    return !(refusal && *refusal) && isatty(fileno(out));
}

void ink_write(FILE *out, const char *text, size_t size) {
    const unsigned char *bytes = (const unsigned char *)text;
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] == 0xc2 && i + 1 < size && (bytes[i + 1] & 0xe0) == 0x80) /* a C1 control, in UTF-8 */
            fprintf(out, "\\u%04x", bytes[++i]);
        else if ((bytes[i] < ' ' && bytes[i] != '\t') || bytes[i] == 0x7f)
            fprintf(out, "\\x%02x", bytes[i]);
        else
            putc(bytes[i], out);
    }
}

void ink_print(FILE *out, Ink ink, const char *format, ...) {
    static const char *const codes[] = {"", "1", "2", "1;31", "32", "33", "36"};
    char *text;
    va_list arguments;
    va_start(arguments, format);
    int size = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (size < 0)
        alloc_failed();
    bool coloured = ink != INK_PLAIN && is_coloured(out);
    if (coloured)
        fprintf(out, "\033[%sm", codes[ink]);
    ink_write(out, text, (size_t)size);
    if (coloured)
        fputs("\033[m", out);
    free(text);
}
