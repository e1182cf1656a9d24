/* main.c: run-tests [PATH...], from the project's root. The environment gives BUILD, and may give CBC and TIMEOUT. */
#include "test.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>

static const char *setting(const char *name, const char *fallback) {
    const char *value = getenv(name);
    return value && *value ? value : fallback;
}

/* Scripts may change folder, so they get absolute paths. */
static const char *export_path(const char *name, const char *fallback) {
    const char *given = setting(name, fallback), *path = realpath(given, nullptr);
    if (!path)
        err(2, "%s", given);
    setenv(name, path, 1);
    return path;
}

static int timeout_seconds(void) {
    char *end;
    long seconds = strtol(setting("TIMEOUT", "120"), &end, 10);
    if (*end || seconds < 1 || seconds > 86400)
        errx(2, "TIMEOUT must be a number of seconds, from 1 to 86400");
    return (int)seconds;
}

int main(int argc, char **argv) {
    const char *build = export_path("BUILD", "build");
    const char *cbc = export_path("CBC", alloc_printf("%s/cbc", build));

    Tests tests = {};
    if (argc == 1) {
        test_find(&tests, "tests", cbc);
        test_find(&tests, "examples", cbc);
    }
    for (int i = 1; i < argc; i++)
        test_find(&tests, argv[i], cbc);

    int counts[TEST_RESULTS] = {};
    test_run_all(tests, export_path("TMPDIR", "/tmp"), timeout_seconds(), counts);
    printf("%d passed, %d failed", counts[TEST_PASSED], counts[TEST_FAILED]);
    if (counts[TEST_SKIPPED])
        printf(", %d skipped", counts[TEST_SKIPPED]);
    printf("\n");
    return counts[TEST_FAILED] || !counts[TEST_PASSED];
}
