/* ink.h: text for people. It is coloured on a terminal unless NO_COLOR is set, and it can never drive the terminal. */
#ifndef REPORT_INK_H
#define REPORT_INK_H

#include <stdio.h>

typedef enum { INK_PLAIN, INK_STRONG, INK_FAINT, INK_BAD, INK_GOOD, INK_NOTE, INK_NAME } Ink;

/* Both escape every control character but a tab, so a line's end must be written apart. */
void ink_write(FILE *out, const char *text, size_t size);
[[gnu::format(printf, 3, 4)]] void ink_print(FILE *out, Ink ink, const char *format, ...);

#endif
