/* Numbers from text, and from a seed. */
#include <ctype.h>
#include <langinfo.h>
#include <stdlib.h>
#include <string.h>

#include "libc/model.h"

static bool continues_real(const char *at) {
    if (*at == '+' || *at == '-')
        return strchr("eEpP", at[-1]);
    return strchr("()_", *at) || strchr(nl_langinfo(RADIXCHAR), *at);
}

/* Declares the longest text that could be a number in some base, the byte that ends it, and `end`. */
static void declare_number(const char *text, char **end, bool is_real) {
    while (isspace(model_byte(text, 0)))
        text++;
    if (*text)
        text++; /* a sign, or the first digit */
    while (model_byte(text, 0) && (isalnum((unsigned char)*text) || (is_real && continues_real(text))))
        text++;
    if (end)
        access_write(end, sizeof *end);
}

/* The real function is named by its symbol, since headers may redirect the name to another standard's version. */
#define INTEGER_MODEL(Result, name, linkage)                               \
    linkage Result real_##name(const char *, char **, int) __asm__(#name); \
    MODEL(Result, name, const char *text, char **end, int base) {          \
        declare_number(text, end, false);                                  \
        return real_##name(text, end, base);                               \
    }

/* Only a libc that has the C23 versions makes a program call them. */
#define INTEGER_MODELS(Result, name)    \
    INTEGER_MODEL(Result, name, extern) \
    INTEGER_MODEL(Result, __isoc23_##name, [[gnu::weak]])

INTEGER_MODELS(long, strtol)
INTEGER_MODELS(long long, strtoll)
INTEGER_MODELS(intmax_t, strtoimax)
INTEGER_MODELS(unsigned long, strtoul)
INTEGER_MODELS(unsigned long long, strtoull)
INTEGER_MODELS(uintmax_t, strtoumax)

#define REAL_MODEL(Real, parse)                        \
    MODEL(Real, parse, const char *text, char **end) { \
        declare_number(text, end, true);               \
        return parse(text, end);                       \
    }

REAL_MODEL(float, strtof)
REAL_MODEL(double, strtod)
REAL_MODEL(long double, strtold)

MODEL(int, atoi, const char *text) { return (int)libc_strtol(text, nullptr, 10); }
MODEL(long, atol, const char *text) { return libc_strtol(text, nullptr, 10); }
MODEL(long long, atoll, const char *text) { return libc_strtoll(text, nullptr, 10); }
MODEL(double, atof, const char *text) { return libc_strtod(text, nullptr); }

MODEL(int, rand_r, unsigned *seed) {
    access_read(seed, sizeof *seed);
    access_write(seed, sizeof *seed);
    return rand_r(seed);
}
