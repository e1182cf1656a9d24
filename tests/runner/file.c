#include "file.h"

#include "base/alloc.h"

#include <err.h>
#include <stdio.h>

char *file_text(const char *path, size_t *length) {
    FILE *file = fopen(path, "r");
    if (!file)
        err(2, "%s", path);
    ARRAY(char) text = {};
    for (int c; (c = getc(file)) != EOF;)
        ARRAY_PUSH(text, (char)c);
    if (ferror(file))
        err(2, "%s", path);
    fclose(file);
    if (length)
        *length = text.count;
    ARRAY_PUSH(text, '\0');
    return text.items;
}
