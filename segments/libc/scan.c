/* sscanf. How much a conversion stores depends on the input, so each is first tried with its assignment suppressed. */
#include <stdio.h>
#include <string.h>

#include "libc/model.h"

typedef int Scanner(const char *input, const char *format, va_list arguments);

/* One conversion, with the text that comes before it. */
typedef struct {
    const char *start, *percent, *width, *end;
    char letter;
    size_t size; /* of what it stores, or of each character */
    bool stores;
} Directive;

static size_t stored_size(char letter, const char *modifier, size_t integer_size) {
    if (strchr("cs[", letter))
        return 1;
    if (letter == 'p')
        return sizeof(void *);
    if (!strchr("aAeEfFgG", letter))
        return integer_size;
    if (integer_size <= sizeof(int))
        return sizeof(float);
    return modifier[0] == 'l' && modifier[1] != 'l' ? sizeof(double) : sizeof(long double);
}

/* directive: text '%' flags digits length (letter | '[' '^'? ']'? characters ']')
 * Returns false for what is not modelled: numbered arguments, wide characters and allocation. */
static bool parse_directive(const char *start, const char *percent, Directive *directive) {
    size_t flags = strspn(percent + 1, "*'I");
    const char *width = percent + 1 + flags, *modifier = width + strspn(width, "0123456789"), *at = modifier;
    size_t integer_size = model_length_modifier(&at);
    char letter = *at++;
    if (!letter || !strchr("diouxXbpnaAeEfFgGcs[%", letter) || (strchr("cs[", letter) && at - 1 != modifier))
        return false;
    if (letter == '[') {
        at += *at == '^';
        at = *at ? strchr(at + 1, ']') : nullptr;
        if (!at)
            return false;
        at++;
    }
    bool stores = letter != '%' && !memchr(percent + 1, '*', flags);
    *directive = (Directive){start, percent, width, at, letter, stored_size(letter, modifier, integer_size), stores};
    return true;
}

static int scan_with(Scanner *real, const char *input, const char *format, ...) {
    MODEL_RETURN_VARIADIC(real(input, format, arguments));
}

/* Moves `input` past a directive, and gives the length of the field that it converts, or -1 if it does not match. */
static int try_directive(Scanner *real, const char **input, const Directive *directive) {
    char probe[(size_t)(directive->end - directive->start) + sizeof " %n%*%n"];
    char *end = mempcpy(probe, directive->start, (size_t)(directive->percent - directive->start));
    end = stpcpy(end, strchr("c[n", directive->letter) ? "%n" : " %n");
    if (directive->letter != 'n') {
        end = stpcpy(end, directive->letter == '%' ? "%" : "%*");
        end = mempcpy(end, directive->width, (size_t)(directive->end - directive->width));
    }
    memcpy(end, "%n", sizeof "%n");
    int before = 0, after = -1;
    scan_with(real, *input, probe, &before, &after);
    if (after < 0)
        return -1;
    *input += after;
    return after - before;
}

static void declare_stores(Scanner *real, const char *input, const char *format, va_list arguments) {
    Directive directive;
    for (const char *percent; (percent = strchr(format, '%')); format = directive.end) {
        if (!parse_directive(format, percent, &directive)) {
            if (!access_is_free())
                fault_raise(FAULT_REFUSED, "sscanf cannot be checked with the conversion at \"%.16s\"", percent);
            return;
        }
        int length = try_directive(real, &input, &directive);
        if (length < 0)
            return;
        size_t count = strchr("cs[", directive.letter) ? (size_t)length + (directive.letter != 'c') : 1;
        if (directive.stores)
            access_write(va_arg(arguments, void *), count * directive.size);
    }
}

static int scan(Scanner *real, const char *input, const char *format, va_list arguments) {
    model_string(input);
    model_string(format);
    va_list copy;
    va_copy(copy, arguments);
    declare_stores(real, input, format, copy);
    va_end(copy);
    return real(input, format, arguments);
}

/* Each standard has a version under a symbol of its own. Only a libc that has C23's makes a program call it. */
#define SCAN_MODELS(prefix, linkage)                                                        \
    linkage Scanner real_##prefix##vsscanf __asm__(#prefix "vsscanf");                      \
    MODEL(int, prefix##vsscanf, const char *input, const char *format, va_list arguments) { \
        return scan(real_##prefix##vsscanf, input, format, arguments);                      \
    }                                                                                       \
    MODEL(int, prefix##sscanf, const char *input, const char *format, ...) {                \
        MODEL_RETURN_VARIADIC(scan(real_##prefix##vsscanf, input, format, arguments));      \
    }

SCAN_MODELS(, extern)
SCAN_MODELS(__isoc99_, extern)
SCAN_MODELS(__isoc23_, [[gnu::weak]])
