#include "cbc/command/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "cbc/command/failure.h"

char *file_installed(const char *name) {
    static char *folder;
    if (!folder) {
        folder = realpath("/proc/self/exe", nullptr);
        if (!folder)
            fail("cannot find cbc's own folder through /proc/self/exe: %s", strerror(errno));
        *strrchr(folder, '/') = '\0';
    }
    return alloc_printf("%s/%s", folder, name);
}

char *file_read(const char *path, size_t *size) {
    FILE *file = fopen(path, "rbe");
    ARRAY(char) bytes = {};
    while (file && !feof(file) && !ferror(file)) {
        ARRAY_RESERVE(bytes, bytes.count + BUFSIZ);
        bytes.count += fread(bytes.items + bytes.count, 1, bytes.capacity - bytes.count, file);
    }
    if (!file || ferror(file))
        fail("cannot read %s: %s", path, strerror(errno));
    fclose(file);
    if (size)
        *size = bytes.count;
    ARRAY_PUSH(bytes, '\0');
    return bytes.items;
}

FILE *file_create(const char *path) {
    FILE *file = fopen(path, "wbe");
    if (!file)
        fail("cannot write %s: %s", path, strerror(errno));
    return file;
}

void file_finish(FILE *file, const char *path) {
    if (ferror(file) | fclose(file))
        fail("cannot write %s: %s", path, strerror(errno));
}
