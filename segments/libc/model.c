#include "libc/model.h"

#include <stdckdint.h>

#include "machine/errors.h"

/* Only a program that names errno has one in its state. */
#pragma weak libc___errno_location

int model_errno(void) {
    if (!errors_collect)
        return errno;
    const int *location = libc___errno_location();
    access_read(location, sizeof *location);
    return *location;
}

unsigned char model_byte(const void *bytes, size_t index) {
    const unsigned char *byte = (const unsigned char *)bytes + index;
    access_read(byte, 1);
    return *byte;
}

size_t model_string(const char *text) { return access_string(text, SIZE_MAX); }

void model_copy(const char *function, void *to, size_t written, const void *from, size_t read) {
    access_read(from, read);
    access_write(to, written);
    if (read && written && ((uintptr_t)to - (uintptr_t)from < read || (uintptr_t)from - (uintptr_t)to < written))
        fault_raise(FAULT_UNDEFINED, "the source and destination of %s overlap", function);
}

size_t model_array_size(size_t count, size_t size) {
    size_t total;
    return ckd_mul(&total, count, size) ? SIZE_MAX : total;
}
