/* What a printf format touches, and the functions that print into memory. */
#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>

#include "libc/model.h"

#pragma GCC diagnostic ignored "-Wformat-nonliteral"

typedef struct {
    enum { ARGUMENT_INT, ARGUMENT_LONG, ARGUMENT_POINTER, ARGUMENT_DOUBLE, ARGUMENT_LONG_DOUBLE } kind;
    union {
        long number;
        void *pointer;
        long double real;
    };
} Argument;

/* Arguments are numbered from 1, as in `%1$d`, and 0 is none. */
typedef struct {
    char letter;
    size_t size; /* of the integer that its length modifier means */
    size_t value, width_argument, precision_argument;
    size_t precision; /* SIZE_MAX if the format gives none */
} Conversion;

typedef struct {
    const char *at;
    size_t taken; /* arguments, by conversions that do not number theirs */
} Parser;

static size_t parse_digits(const char **at) {
    size_t number = 0;
    for (; isdigit((unsigned char)**at); ++*at)
        number = number > INT_MAX ? number : 10 * number + (size_t)(**at - '0');
    return number;
}

size_t model_length_modifier(const char **format) {
    const char *start = *format;
    if (*start == 'w') { /* C23's exact and fast widths */
        bool fast = start[1] == 'f';
        *format += 1 + fast;
        size_t bits = parse_digits(format);
        return fast && bits > 8 ? sizeof(int_fast16_t) : bits / 8;
    }
    *format += strspn(start, "hlLqjzZt");
    if (*format == start)
        return sizeof(int);
    return *start != 'h' ? sizeof(long) : start[1] == 'h' ? sizeof(char) : sizeof(short);
}

/* position: (digits '$')? */
static size_t parse_position(Parser *parser) {
    const char *end = parser->at;
    size_t position = parse_digits(&end);
    if (!position || *end != '$')
        return 0;
    parser->at = end + 1;
    return position;
}

/* amount: '*' position | digits
 * Returns the argument that holds it, or else sets `literal`. */
static size_t parse_amount(Parser *parser, size_t *literal) {
    if (*parser->at != '*') {
        *literal = parse_digits(&parser->at);
        return 0;
    }
    parser->at++;
    size_t position = parse_position(parser);
    return position ? position : ++parser->taken;
}

/* conversion: '%' position flags amount ('.' amount)? length letter
 * A long double's letter is given as 'L'. Returns false at the end of the format. */
static bool parse_conversion(Parser *parser, Conversion *conversion) {
    parser->at = strchr(parser->at, '%');
    if (!parser->at)
        return false;
    parser->at++;
    size_t position = parse_position(parser), width;
    parser->at += strspn(parser->at, "-+ #0'I");
    *conversion = (Conversion){.width_argument = parse_amount(parser, &width), .precision = SIZE_MAX};
    if (*parser->at == '.') {
        parser->at++;
        conversion->precision_argument = parse_amount(parser, &conversion->precision);
    }
    const char *modifier = parser->at;
    conversion->size = model_length_modifier(&parser->at);
    char letter = *parser->at++;
    if (!letter || !strchr("diouxXbBcCsSpnaAeEfFgGm%", letter))
        fault_raise(FAULT_UNDEFINED, "a printf format has an unknown conversion");
    bool is_long = *modifier == 'L' || *modifier == 'q' || strncmp(modifier, "ll", 2) == 0;
    conversion->letter = (char)(is_long && strchr("aAeEfFgG", letter) ? 'L' : letter);
    if (letter != '%' && letter != 'm')
        conversion->value = position ? position : ++parser->taken;
    return true;
}

static void classify(const Conversion *conversion, Argument *argument) {
    if (strchr("sSpn", conversion->letter))
        argument->kind = ARGUMENT_POINTER;
    else if (strchr("aAeEfFgG", conversion->letter))
        argument->kind = ARGUMENT_DOUBLE;
    else if (conversion->letter == 'L')
        argument->kind = ARGUMENT_LONG_DOUBLE;
    else if (conversion->size > sizeof(int) && conversion->letter != 'c')
        argument->kind = ARGUMENT_LONG;
}

static size_t larger(size_t left, size_t right) { return left > right ? left : right; }

/* The highest argument that a format uses. It may leave none out, so that is at most three for each conversion. */
static size_t count_arguments(const char *format) {
    size_t count = 0, most = 0;
    Conversion next;
    for (Parser parser = {format, 0}; parse_conversion(&parser, &next); most += 3)
        count = larger(larger(count, next.value), larger(next.width_argument, next.precision_argument));
    if (count > most)
        fault_raise(FAULT_UNDEFINED, "a printf format leaves out some of its numbered arguments");
    return count;
}

static void fetch(Argument *arguments, size_t count, va_list given) {
    va_list list;
    va_copy(list, given);
    for (Argument *argument = arguments + 1; argument <= arguments + count; argument++) {
        switch (argument->kind) {
        case ARGUMENT_INT: argument->number = va_arg(list, int); break;
        case ARGUMENT_LONG: argument->number = va_arg(list, long); break;
        case ARGUMENT_POINTER: argument->pointer = va_arg(list, void *); break;
        case ARGUMENT_DOUBLE: argument->real = va_arg(list, double); break;
        case ARGUMENT_LONG_DOUBLE: argument->real = va_arg(list, long double); break;
        }
    }
    va_end(list);
}

/* The precision counts bytes of output. */
static void declare_wide_string(const wchar_t *text, size_t precision) {
    mbstate_t state = {};
    char bytes[MB_LEN_MAX];
    for (size_t printed = 0; printed < precision; text++) {
        access_read(text, sizeof *text);
        size_t size = *text ? wcrtomb(bytes, *text, &state) : SIZE_MAX;
        if (size == SIZE_MAX)
            return;
        printed += size;
    }
}

static void declare_conversion(const Conversion *conversion, const Argument *arguments) {
    size_t precision = conversion->precision;
    if (conversion->precision_argument) {
        long given = arguments[conversion->precision_argument].number;
        precision = given < 0 ? SIZE_MAX : (size_t)given;
    }
    void *pointer = arguments[conversion->value].pointer;
    if (conversion->letter == 'S' || (conversion->letter == 's' && conversion->size > sizeof(int)))
        declare_wide_string(pointer, precision);
    else if (conversion->letter == 's')
        access_string(pointer, precision);
    else if (conversion->letter == 'n')
        access_write(pointer, conversion->size);
    else if (conversion->letter == 'm')
        errno = model_errno();
}

int model_format(const char *format, va_list given) {
    model_string(format);
    size_t count = count_arguments(format);
    Argument arguments[count + 1];
    memset(arguments, 0, sizeof arguments);
    Conversion conversion;
    for (Parser parser = {format, 0}; parse_conversion(&parser, &conversion);)
        classify(&conversion, &arguments[conversion.value]);
    fetch(arguments, count, given);
    for (Parser parser = {format, 0}; parse_conversion(&parser, &conversion);)
        declare_conversion(&conversion, arguments);

    va_list list;
    va_copy(list, given);
    int length = vsnprintf(nullptr, 0, format, list);
    va_end(list);
    return length;
}

MODEL(int, vsnprintf, char *to, size_t size, const char *format, va_list arguments) {
    int length = model_format(format, arguments);
    if (length < 0)
        return length;
    size_t written = (size_t)length < size ? (size_t)length + 1 : size;
    access_write(to, written);
    return vsnprintf(to, written, format, arguments);
}

MODEL(int, vsprintf, char *to, const char *format, va_list arguments) {
    return libc_vsnprintf(to, SIZE_MAX, format, arguments);
}

MODEL(int, snprintf, char *to, size_t size, const char *format, ...) {
    MODEL_RETURN_VARIADIC(libc_vsnprintf(to, size, format, arguments));
}

MODEL(int, sprintf, char *to, const char *format, ...) { MODEL_RETURN_VARIADIC(libc_vsprintf(to, format, arguments)); }
