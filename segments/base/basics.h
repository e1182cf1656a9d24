/* basics.h: the little that C leaves out. */
#ifndef BASE_BASICS_H
#define BASE_BASICS_H

#include <stddef.h>
#include <string.h>

#if __GNUC__ < 16 && __clang_major__ < 22
#error "cbc is built by GCC 16 or Clang 22, or a later one"
#endif

/* For a function that must be specialised by its callers' constants, or that looks at its caller's frame. */
#define INLINE [[gnu::always_inline]] static inline

static inline size_t least(size_t a, size_t b) { return a < b ? a : b; }

/* The size of the byte order mark that opens a string of UTF-8, or 0. */
static inline size_t bom_size(const char *text) { return strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0; }

#endif
