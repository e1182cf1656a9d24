/* The str* functions. */
#include <ctype.h>
#include <string.h>

#include "libc/model.h"

MODEL(size_t, strlen, const char *text) { return model_string(text); }
MODEL(size_t, strnlen, const char *text, size_t limit) { return access_string(text, limit); }

/* Copies up to `limit` characters and a terminator, and returns where that went. */
static char *copy(const char *function, char *to, const char *from, size_t limit) {
    size_t length = access_string(from, limit);
    model_copy(function, to, length + 1, from, length + (length < limit));
    memcpy(to, from, length);
    to[length] = '\0';
    return to + length;
}

/* Fills exactly `size` bytes, with zeros after the text, and returns the text's end. */
static char *fill(const char *function, char *to, const char *from, size_t size) {
    size_t length = access_string(from, size);
    model_copy(function, to, size, from, length + (length < size));
    return stpncpy(to, from, size);
}

MODEL(char *, stpcpy, char *to, const char *from) { return copy("stpcpy", to, from, SIZE_MAX); }
MODEL(char *, stpncpy, char *to, const char *from, size_t size) { return fill("stpncpy", to, from, size); }

MODEL(char *, strcpy, char *to, const char *from) {
    copy("strcpy", to, from, SIZE_MAX);
    return to;
}

MODEL(char *, strncpy, char *to, const char *from, size_t size) {
    fill("strncpy", to, from, size);
    return to;
}

MODEL(char *, strcat, char *to, const char *from) {
    copy("strcat", to + model_string(to), from, SIZE_MAX);
    return to;
}

MODEL(char *, strncat, char *to, const char *from, size_t limit) {
    copy("strncat", to + model_string(to), from, limit);
    return to;
}

MODEL(size_t, strlcpy, char *to, const char *from, size_t size) {
    size_t length = model_string(from);
    if (size)
        copy("strlcpy", to, from, size - 1);
    return length;
}

MODEL(size_t, strlcat, char *to, const char *from, size_t size) {
    size_t kept = access_string(to, size), length = model_string(from);
    if (kept < size)
        copy("strlcat", to + kept, from, size - kept - 1);
    return kept + length;
}

/* Declares two strings up to where they first differ, and gives the number of bytes that decide their order. */
static size_t deciding_bytes(const char *left, const char *right, size_t limit, bool fold_case) {
    for (size_t i = 0; i < limit; i++) {
        int a = model_byte(left, i), b = model_byte(right, i);
        if (!a || (fold_case ? tolower(a) != tolower(b) : a != b))
            return i + 1;
    }
    return limit;
}

MODEL(int, strncmp, const char *left, const char *right, size_t limit) {
    return strncmp(left, right, deciding_bytes(left, right, limit, false));
}

MODEL(int, strncasecmp, const char *left, const char *right, size_t limit) {
    return strncasecmp(left, right, deciding_bytes(left, right, limit, true));
}

MODEL(int, strcmp, const char *left, const char *right) { return libc_strncmp(left, right, SIZE_MAX); }
MODEL(int, strcasecmp, const char *left, const char *right) { return libc_strncasecmp(left, right, SIZE_MAX); }

MODEL(char *, strchrnul, const char *text, int wanted) {
    while (model_byte(text, 0) && *text != (char)wanted)
        text++;
    return (char *)text;
}

MODEL(char *, strchr, const char *text, int wanted) {
    char *found = libc_strchrnul(text, wanted);
    return *found == (char)wanted ? found : nullptr;
}
MODEL_ALIAS(index, strchr);

MODEL(char *, strrchr, const char *text, int wanted) {
    model_string(text);
    return strrchr(text, wanted);
}
MODEL_ALIAS(rindex, strrchr);

/* The length of the opening run of characters that are in the set, or of those that are not. */
static size_t span(const char *text, const char *set, bool inside) {
    model_string(set);
    size_t length = 0;
    while (model_byte(text, length) && (strchr(set, text[length]) != nullptr) == inside)
        length++;
    return length;
}

MODEL(size_t, strspn, const char *text, const char *set) { return span(text, set, true); }
MODEL(size_t, strcspn, const char *text, const char *set) { return span(text, set, false); }

MODEL(char *, strpbrk, const char *text, const char *set) {
    text += span(text, set, false);
    return *text ? (char *)text : nullptr;
}

MODEL(char *, strstr, const char *text, const char *wanted) {
    model_string(text);
    model_string(wanted);
    return strstr(text, wanted);
}

MODEL(char *, strcasestr, const char *text, const char *wanted) {
    model_string(text);
    model_string(wanted);
    return strcasestr(text, wanted);
}

/* Declares that the token at `text` is ended in place, and that `rest` is set. */
static void declare_cut(char *text, const char *separators, char **rest) {
    char *separator = libc_strpbrk(text, separators);
    if (separator)
        access_write(separator, 1);
    access_write(rest, sizeof *rest);
}

MODEL(char *, strsep, char **rest, const char *separators) {
    access_read(rest, sizeof *rest);
    if (*rest)
        declare_cut(*rest, separators, rest);
    return strsep(rest, separators);
}

MODEL(char *, strtok_r, char *text, const char *separators, char **rest) {
    if (!text) {
        access_read(rest, sizeof *rest);
        text = *rest;
    }
    declare_cut(text + span(text, separators, true), separators, rest);
    return strtok_r(text, separators, rest);
}
