#include "workspace.h"

#include "base/alloc.h"
#include "tests/runner/file.h"

#include <err.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

static const char *build_folder;

static const char *absolute(const char *path) {
    const char *result = realpath(path, nullptr);
    if (!result)
        err(2, "%s", path);
    return result;
}

void workspace_open(const char *build) {
    build_folder = absolute(build);
    workspace_note(workspace_folder(""), "start", 0);
}

const char *workspace_cbc(void) { return alloc_printf("%s/cbc", build_folder); }

const char *workspace_source(const char *path) { return absolute(alloc_printf("eval/%s", path)); }

const char *workspace_model(const Model *model, const char *extension) {
    return workspace_source(alloc_printf("models/%s.%s", model->name, extension));
}

const char *workspace_folder(const char *name) {
    const char *path = alloc_printf("%s/eval/%s", build_folder, name);
    if (mkdir(path, 0777) != 0 && errno != EEXIST)
        err(2, "%s", path);
    return path;
}

const char *workspace_model_folder(const Model *model, const char *tool) {
    return workspace_folder(alloc_printf("%s-%d-%s", model->name, model->size, tool));
}

static FILE *create(const char *folder, const char *name) {
    const char *path = alloc_printf("%s/%s", folder, name);
    FILE *file = fopen(path, "we");
    if (!file)
        err(2, "%s", path);
    return file;
}

FILE *workspace_create(const char *name) { return create(workspace_folder(""), name); }

void workspace_note(const char *folder, const char *name, long long number) {
    FILE *file = create(folder, name);
    fprintf(file, "%lld\n", number);
    if (fclose(file) != 0)
        err(2, "%s/%s", folder, name);
}

/* In nanoseconds, or -1 for a file that is not there. */
static long long time_of_change(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? status.st_mtim.tv_sec * 1000000000LL + status.st_mtim.tv_nsec : -1;
}

long long workspace_recall(const char *folder, const char *name, const char *dependency) {
    const char *path = alloc_printf("%s/%s", folder, name);
    return time_of_change(path) < time_of_change(dependency) ? -1 : strtoll(file_text(path, nullptr), nullptr, 10);
}

const char *workspace_start(void) { return alloc_printf("%s/start", workspace_folder("")); }
