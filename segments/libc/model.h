/* model.h: what the models of libc share.
 * A model declares every byte that the real function may depend on or change, and only then lets it be touched. It
 * runs on the step's stack and may be abandoned at any declaration, so it holds no lock or block of its own there. */
#ifndef LIBC_MODEL_H
#define LIBC_MODEL_H

#include <stdarg.h>
#include <stdint.h>

#include "machine/access.h"

/* Begins the definition of libc_NAME. Only the link step names it, so it is in no header. */
#define MODEL(Result, name, ...)     \
    Result libc_##name(__VA_ARGS__); \
    Result libc_##name(__VA_ARGS__)

/* Gives a model in the same file another name. */
#define MODEL_ALIAS(name, model) [[gnu::alias("libc_" #model)]] extern typeof(libc_##model) libc_##name

/* Returns the int that `call` gives, in which `arguments` are the variadic ones. */
#define MODEL_RETURN_VARIADIC(call) \
    va_list arguments;              \
    va_start(arguments);            \
    int result = call;              \
    va_end(arguments);              \
    return result

/* Reads the program's errno. A model sets it by setting the real one, which the machine collects. */
int model_errno(void);

/* Declares one byte and reads it, for functions that stop early. */
unsigned char model_byte(const void *bytes, size_t index);

/* Declares a whole string and gives its length. */
size_t model_string(const char *text);

/* Declares a copy, and faults if its ends overlap. */
void model_copy(const char *function, void *to, size_t written, const void *from, size_t read);

/* The size of an array. One too large to express is SIZE_MAX, which no object holds. */
size_t model_array_size(size_t count, size_t size);

/* Declares all that a printf format reads and writes, but for its output, and returns the output's length or -1.
 * The real function can then be given the same arguments. */
int model_format(const char *format, va_list arguments);

/* Moves past a length modifier such as `ll`, and gives the size of the integer that it means. */
size_t model_length_modifier(const char **format);

#endif
