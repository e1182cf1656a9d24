/* Output. What goes to standard output or error is kept with the step. Any other file is state outside the program. */
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/alloc.h"
#include "libc/model.h"

#pragma GCC diagnostic ignored "-Wformat-nonliteral"

/* Whether output is kept with the step. If it is not, and the program is past its set-up, the step is refused. */
static bool keeps(const char *function, bool is_standard) {
    if (!is_standard && !access_is_free())
        fault_raise(FAULT_REFUSED,
                    "%s is called on a file other than stdout and stderr, whose state is outside the program",
                    function);
    return is_standard;
}

static bool keeps_stream(const char *function, const FILE *stream) {
    return keeps(function, stream == stdout || stream == stderr);
}

static bool keeps_file(const char *function, int file) {
    return keeps(function, file == STDOUT_FILENO || file == STDERR_FILENO);
}

static void print(const char *text) { access_print(text, strlen(text)); }

static int print_formatted(const char *format, va_list arguments) {
    static ARRAY(char) text;
    int length = model_format(format, arguments);
    if (length < 0)
        return length;
    ARRAY_RESERVE(text, (size_t)length + 1);
    vsnprintf(text.items, (size_t)length + 1, format, arguments);
    access_print(text.items, (size_t)length);
    return length;
}

static int print_to_stream(const char *function, FILE *stream, const char *format, va_list arguments) {
    return keeps_stream(function, stream) ? print_formatted(format, arguments) : vfprintf(stream, format, arguments);
}

static int print_to_file(const char *function, int file, const char *format, va_list arguments) {
    return keeps_file(function, file) ? print_formatted(format, arguments) : vdprintf(file, format, arguments);
}

MODEL(int, vprintf, const char *format, va_list arguments) { return print_formatted(format, arguments); }
MODEL(int, printf, const char *format, ...) { MODEL_RETURN_VARIADIC(print_formatted(format, arguments)); }

MODEL(int, vfprintf, FILE *stream, const char *format, va_list arguments) {
    return print_to_stream("vfprintf", stream, format, arguments);
}

MODEL(int, fprintf, FILE *stream, const char *format, ...) {
    MODEL_RETURN_VARIADIC(print_to_stream("fprintf", stream, format, arguments));
}

MODEL(int, vdprintf, int file, const char *format, va_list arguments) {
    return print_to_file("vdprintf", file, format, arguments);
}

MODEL(int, dprintf, int file, const char *format, ...) {
    MODEL_RETURN_VARIADIC(print_to_file("dprintf", file, format, arguments));
}

MODEL(int, puts, const char *text) {
    size_t length = model_string(text);
    access_print(text, length);
    print("\n");
    return (int)length + 1;
}

MODEL(int, fputs, const char *text, FILE *stream) {
    size_t length = model_string(text);
    if (!keeps_stream("fputs", stream))
        return fputs(text, stream);
    access_print(text, length);
    return 1;
}

MODEL(int, putchar, int character) {
    access_print(&(char){(char)character}, 1);
    return (unsigned char)character;
}

MODEL(int, fputc, int character, FILE *stream) {
    return keeps_stream("fputc", stream) ? libc_putchar(character) : fputc(character, stream);
}

MODEL(int, putc, int character, FILE *stream) {
    return keeps_stream("putc", stream) ? libc_putchar(character) : putc(character, stream);
}

MODEL(size_t, fwrite, const void *items, size_t size, size_t count, FILE *stream) {
    size_t total = model_array_size(count, size);
    access_read(items, total);
    if (!keeps_stream("fwrite", stream))
        return fwrite(items, size, count, stream);
    access_print(items, total);
    return total ? count : 0;
}

MODEL(ssize_t, write, int file, const void *bytes, size_t size) {
    access_read(bytes, size);
    if (!keeps_file("write", file))
        return write(file, bytes, size);
    access_print(bytes, size);
    return (ssize_t)size;
}

MODEL(void, perror, const char *subject) {
    int error = model_errno();
    if (subject && model_string(subject)) {
        print(subject);
        print(": ");
    }
    print(strerror(error));
    print("\n");
}

/* A null stream means all of them, and no step can have written to another. */
MODEL(int, fflush, FILE *stream) {
    if (!stream)
        return access_is_free() ? fflush(nullptr) : 0;
    return keeps_stream("fflush", stream) ? 0 : fflush(stream);
}

MODEL(int, setvbuf, FILE *stream, char *buffer, int mode, size_t size) {
    return keeps_stream("setvbuf", stream) ? 0 : setvbuf(stream, buffer, mode, size);
}

MODEL(void, setbuf, FILE *stream, char *buffer) {
    if (!keeps_stream("setbuf", stream))
        setvbuf(stream, buffer, buffer ? _IOFBF : _IONBF, BUFSIZ);
}

MODEL(void, setlinebuf, FILE *stream) {
    if (!keeps_stream("setlinebuf", stream))
        setlinebuf(stream);
}

MODEL_ALIAS(fputs_unlocked, fputs);
MODEL_ALIAS(putchar_unlocked, putchar);
MODEL_ALIAS(putc_unlocked, putc);
MODEL_ALIAS(fputc_unlocked, fputc);
MODEL_ALIAS(fwrite_unlocked, fwrite);
MODEL_ALIAS(fflush_unlocked, fflush);
