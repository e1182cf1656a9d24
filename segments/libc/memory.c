/* The mem* functions. */
#include <string.h>

#include "libc/model.h"

MODEL(void *, memmove, void *to, const void *from, size_t size) {
    access_read(from, size);
    access_write(to, size);
    return size ? memmove(to, from, size) : to;
}

/* Compilers turn the assignment of a struct to itself into a memcpy of equal pointers. */
MODEL(void *, memcpy, void *to, const void *from, size_t size) {
    if (to == from || !size)
        return libc_memmove(to, from, size);
    model_copy("memcpy", to, size, from, size);
    return memcpy(to, from, size);
}

MODEL(void *, memset, void *to, int byte, size_t size) {
    access_write(to, size);
    return size ? memset(to, byte, size) : to;
}

/* What instrumented code calls for its own copies. */
[[gnu::alias("libc_memcpy")]] extern typeof(libc_memcpy) __tsan_memcpy;
[[gnu::alias("libc_memmove")]] extern typeof(libc_memmove) __tsan_memmove;
[[gnu::alias("libc_memset")]] extern typeof(libc_memset) __tsan_memset;

MODEL(void *, mempcpy, void *to, const void *from, size_t size) { return (char *)libc_memcpy(to, from, size) + size; }
MODEL(void, bcopy, const void *from, void *to, size_t size) { libc_memmove(to, from, size); }
MODEL(void, bzero, void *to, size_t size) { libc_memset(to, 0, size); }
MODEL_ALIAS(explicit_bzero, bzero);

/* Both objects must have all `size` bytes, wherever they first differ. */
MODEL(int, memcmp, const void *left, const void *right, size_t size) {
    access_read(left, size);
    access_read(right, size);
    return size ? memcmp(left, right, size) : 0;
}
MODEL_ALIAS(bcmp, memcmp);

MODEL(void *, memchr, const void *bytes, int wanted, size_t size) {
    for (size_t i = 0; i < size; i++)
        if (model_byte(bytes, i) == (unsigned char)wanted)
            return (char *)bytes + i;
    return nullptr;
}

MODEL(void *, rawmemchr, const void *bytes, int wanted) { return libc_memchr(bytes, wanted, SIZE_MAX); }

MODEL(void *, memrchr, const void *bytes, int wanted, size_t size) {
    while (size--)
        if (model_byte(bytes, size) == (unsigned char)wanted)
            return (char *)bytes + size;
    return nullptr;
}

MODEL(void *, memccpy, void *to, const void *from, int last, size_t size) {
    size_t copied = 0;
    while (copied < size)
        if (model_byte(from, copied++) == (unsigned char)last)
            break;
    model_copy("memccpy", to, copied, from, copied);
    return memccpy(to, from, last, copied);
}

MODEL(void *, memmem, const void *bytes, size_t size, const void *wanted, size_t wanted_size) {
    access_read(bytes, size);
    access_read(wanted, wanted_size);
    return memmem(bytes, size, wanted, wanted_size);
}
