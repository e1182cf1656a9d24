#include "report/output.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/options.h"

static ARRAY(const char *) taken;

int output_stat(const char *path, struct stat *status) {
    return (int)syscall(SYS_newfstatat, AT_FDCWD, path, status, 0);
}

void output_protect(const char *name) {
    const char *path = realpath(name, nullptr);
    if (path)
        ARRAY_PUSH(taken, path);
}

static const char *refusal(const Output *output, const char *why) {
    return alloc_printf("cannot write %s %s: %s", output->noun, output->name, why);
}

/* The absolute path of a file that may be replaced or made. Otherwise null, with errno set. */
static const char *resolve(const char *name) {
    const char *path = realpath(name, nullptr);
    if (path || errno != ENOENT || name[strlen(name) - 1] == '/')
        return path && access(path, W_OK) == 0 ? path : nullptr;
    const char *folder = realpath(dirname(alloc_printf("%s", name)), nullptr), *slash = strrchr(name, '/');
    return folder ? alloc_printf("%s/%s", folder, slash ? slash + 1 : name) : nullptr;
}

const char *output_prepare(Output *output, const char *noun, const char *name) {
    *output = (Output){.noun = noun, .name = name};
    struct stat status;
    if (output_stat(name, &status) == 0 && !S_ISREG(status.st_mode))
        return refusal(output, "it is not a regular file");
    const char *path = output->path = resolve(name);
    if (!path)
        return refusal(output, strerror(errno));
    if (options_names_source(path))
        return refusal(output, "it looks like a source");
    ARRAY_EACH(other, taken)
        if (strcmp(*other, path) == 0)
            return refusal(output, "this check already uses that file");
    ARRAY_PUSH(taken, path);

    output->temporary = alloc_printf("%.*s/.cbc-output-%d", (int)(strrchr(path, '/') - path), path, (int)getpid());
    FILE *probe = fopen(output->temporary, "wxe");
    if (!probe)
        return refusal(output, strerror(errno));
    fclose(probe);
    unlink(output->temporary);
    return nullptr;
}

const char *output_write(const Output *output, void (*write)(FILE *file, const void *content), const void *content) {
    signal(SIGXFSZ, SIG_IGN); /* a limit on file sizes must not leave half a file */
    FILE *file = fopen(output->temporary, "wxe");
    if (!file)
        return refusal(output, strerror(errno));
    struct stat old;
    if (output_stat(output->path, &old) == 0)
        fchmod(fileno(file), old.st_mode & ACCESSPERMS);
    write(file, content);
    bool written = fflush(file) == 0 && !ferror(file) && fsync(fileno(file)) == 0;
    if (fclose(file) == 0 && written && rename(output->temporary, output->path) == 0)
        return nullptr;
    const char *error = refusal(output, strerror(errno));
    unlink(output->temporary);
    return error;
}
