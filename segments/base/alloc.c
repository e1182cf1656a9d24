#include "base/alloc.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static void give_up(void) {
    fputs("cbc: out of memory\n", stderr);
    exit(2);
}

void (*alloc_on_failure)(void) = give_up;

void alloc_failed(void) {
    alloc_on_failure();
    abort();
}

static void *checked(void *block) {
    if (!block)
        alloc_failed();
    return block;
}

void *alloc_zeroed(size_t count, size_t size) { return checked(calloc(count ? count : 1, size)); }

void *alloc_resize(void *block, size_t count, size_t size) {
    return checked(reallocarray(block, count ? count : 1, size));
}

char *alloc_printf(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text;
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return checked(length < 0 ? nullptr : text);
}
