/* The functions on wide strings that write. */
#include <stdlib.h>
#include <wchar.h>

#include "libc/model.h"

static size_t bytes(size_t count) { return model_array_size(count, sizeof(wchar_t)); }

MODEL(size_t, wcsnlen, const wchar_t *text, size_t limit) {
    for (size_t length = 0; length < limit; length++) {
        access_read(text + length, sizeof *text);
        if (!text[length])
            return length;
    }
    return limit;
}

MODEL(size_t, wcslen, const wchar_t *text) { return libc_wcsnlen(text, SIZE_MAX); }

MODEL(wchar_t *, wmemset, wchar_t *to, wchar_t character, size_t count) {
    access_write(to, bytes(count));
    return wmemset(to, character, count);
}

MODEL(wchar_t *, wmemmove, wchar_t *to, const wchar_t *from, size_t count) {
    access_read(from, bytes(count));
    access_write(to, bytes(count));
    return wmemmove(to, from, count);
}

MODEL(wchar_t *, wmemcpy, wchar_t *to, const wchar_t *from, size_t count) {
    model_copy("wmemcpy", to, bytes(count), from, bytes(count));
    return wmemcpy(to, from, count);
}

/* Copies up to `limit` characters and a terminator, and returns where that went. */
static wchar_t *copy(const char *function, wchar_t *to, const wchar_t *from, size_t limit) {
    size_t length = libc_wcsnlen(from, limit);
    model_copy(function, to, bytes(length + 1), from, bytes(length + (length < limit)));
    wmemcpy(to, from, length)[length] = L'\0';
    return to + length;
}

MODEL(wchar_t *, wcpcpy, wchar_t *to, const wchar_t *from) { return copy("wcpcpy", to, from, SIZE_MAX); }

MODEL(wchar_t *, wcscpy, wchar_t *to, const wchar_t *from) {
    copy("wcscpy", to, from, SIZE_MAX);
    return to;
}

MODEL(wchar_t *, wcsncpy, wchar_t *to, const wchar_t *from, size_t count) {
    size_t length = libc_wcsnlen(from, count);
    model_copy("wcsncpy", to, bytes(count), from, bytes(length + (length < count)));
    return wcsncpy(to, from, count);
}

MODEL(wchar_t *, wcscat, wchar_t *to, const wchar_t *from) {
    copy("wcscat", to + libc_wcslen(to), from, SIZE_MAX);
    return to;
}

MODEL(wchar_t *, wcsncat, wchar_t *to, const wchar_t *from, size_t limit) {
    copy("wcsncat", to + libc_wcslen(to), from, limit);
    return to;
}

static void declare_number(const wchar_t *text, wchar_t **end) {
    libc_wcslen(text);
    if (end)
        access_write(end, sizeof *end);
}

#define INTEGER_MODEL(Result, name)                                     \
    MODEL(Result, name, const wchar_t *text, wchar_t **end, int base) { \
        declare_number(text, end);                                      \
        return name(text, end, base);                                   \
    }

#define REAL_MODEL(Result, name)                              \
    MODEL(Result, name, const wchar_t *text, wchar_t **end) { \
        declare_number(text, end);                            \
        return name(text, end);                               \
    }

INTEGER_MODEL(long, wcstol)
INTEGER_MODEL(long long, wcstoll)
INTEGER_MODEL(unsigned long, wcstoul)
INTEGER_MODEL(unsigned long long, wcstoull)
REAL_MODEL(float, wcstof)
REAL_MODEL(double, wcstod)
REAL_MODEL(long double, wcstold)

/* What a conversion to `length` items and a terminator writes. One that fails may have filled its room. */
static size_t converted(size_t length, size_t room) { return length < room ? length + 1 : room; }

MODEL(size_t, mbstowcs, wchar_t *to, const char *from, size_t room) {
    model_string(from);
    if (to)
        access_write(to, bytes(converted(mbstowcs(nullptr, from, 0), room)));
    return mbstowcs(to, from, room);
}

MODEL(size_t, wcstombs, char *to, const wchar_t *from, size_t room) {
    libc_wcslen(from);
    if (to)
        access_write(to, converted(wcstombs(nullptr, from, 0), room));
    return wcstombs(to, from, room);
}
