#include "cbc/command/scratch.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "cbc/command/failure.h"

static char *scratch;

void scratch_create(void) {
    const char *parent = getenv("TMPDIR");
    if (!parent || !*parent)
        parent = "/tmp";
    scratch = mkdtemp(alloc_printf("%s/cbc-XXXXXX", parent));
    if (!scratch)
        fail("cannot make a temporary folder in %s: %s", parent, strerror(errno));
}

const char *scratch_folder(void) { return scratch; }

static int remove_entry(const char *path, const struct stat *, int, struct FTW *) {
    remove(path);
    return 0;
}

void scratch_remove(void) {
    if (scratch)
        nftw(scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    free(scratch);
    scratch = nullptr;
}

char *scratch_path(const char *ending) {
    static int serial;
    return alloc_printf("%s/%d-%s", scratch, serial++, ending);
}
