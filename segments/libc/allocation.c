/* allocation.c: malloc and its family, on the machine's heap. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "libc/model.h"
#include "machine/heap/heap.h"

MODEL(void *, malloc, size_t size) { return heap_allocate(size, 1); }
MODEL(void *, calloc, size_t count, size_t size) { return heap_allocate(model_array_size(count, size), 1); }
MODEL(void *, valloc, size_t size) { return heap_allocate(size, (size_t)getpagesize()); }
MODEL(size_t, malloc_usable_size, void *block) { return block ? heap_size(block) : 0; }

MODEL(void, free, void *block) {
    if (block)
        heap_free(block);
}

static bool is_alignment(size_t alignment) { return alignment && !(alignment & (alignment - 1)); }

MODEL(void *, aligned_alloc, size_t alignment, size_t size) {
    if (!is_alignment(alignment))
        fault_raise(FAULT_UNDEFINED, "an alignment of %zu is not a power of two", alignment);
    return heap_allocate(size, alignment);
}

MODEL_ALIAS(memalign, aligned_alloc);

MODEL(int, posix_memalign, void **block, size_t alignment, size_t size) {
    if (!is_alignment(alignment) || alignment < sizeof *block)
        return EINVAL;
    access_write(block, sizeof *block);
    *block = heap_allocate(size, alignment);
    return 0;
}

/* A new block of `size` bytes that starts with a copy of `copied`. */
static void *duplicate(const void *bytes, size_t copied, size_t size) {
    void *block = heap_allocate(size, 1);
    model_copy("a copy", block, copied, bytes, copied);
    return memcpy(block, bytes, copied);
}

/* The block always moves, so that a pointer kept to the old one shows. */
MODEL(void *, realloc, void *old, size_t size) {
    if (!old)
        return heap_allocate(size, 1);
    if (access_is_free() && !heap_contains(old)) /* a library allocated it for main */
        return realloc(old, size);
    size_t old_size = heap_size(old);
    void *block = size ? duplicate(old, old_size < size ? old_size : size, size) : nullptr;
    heap_free(old);
    return block;
}

MODEL(void *, reallocarray, void *old, size_t count, size_t size) {
    return libc_realloc(old, model_array_size(count, size));
}

MODEL(char *, strndup, const char *text, size_t limit) {
    size_t length = access_string(text, limit);
    return duplicate(text, length, length + 1);
}

MODEL(char *, strdup, const char *text) { return libc_strndup(text, SIZE_MAX); }

[[gnu::format(printf, 2, 0)]] MODEL(int, vasprintf, char **text, const char *format, va_list arguments) {
    int length = model_format(format, arguments);
    if (length < 0)
        return length;
    access_write(text, sizeof *text);
    char *block = heap_allocate((size_t)length + 1, 1);
    access_write(block, (size_t)length + 1);
    vsnprintf(block, (size_t)length + 1, format, arguments);
    *text = block;
    return length;
}

[[gnu::format(printf, 2, 3)]] MODEL(int, asprintf, char **text, const char *format, ...) {
    MODEL_RETURN_VARIADIC(libc_vasprintf(text, format, arguments));
}

/* The real function would give the program's block to the library's realloc. */
MODEL(ssize_t, getdelim, char **line, size_t *capacity, int delimiter, FILE *stream) {
    if (!access_is_free())
        fault_raise(FAULT_REFUSED, "a step calls 'getline' or 'getdelim', which read input from outside the program");
    char *text = nullptr;
    ssize_t length = getdelim(&text, &(size_t){}, delimiter, stream);
    if (length >= 0) {
        size_t size = (size_t)length + 1;
        if (!*line || *capacity < size)
            *line = libc_realloc(*line, *capacity = size);
        access_write(*line, size);
        memcpy(*line, text, size);
    }
    free(text);
    return length;
}

MODEL_ALIAS(__getdelim, getdelim);

MODEL(ssize_t, getline, char **line, size_t *capacity, FILE *stream) {
    return libc_getdelim(line, capacity, '\n', stream);
}
