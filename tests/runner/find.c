/* find.c: from files to tests. */
#include "base/basics.h"
#include "file.h"
#include "test.h"

#include <dirent.h>
#include <err.h>
#include <libgen.h>
#include <string.h>
#include <sys/stat.h>

static bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcmp(dot, extension) == 0;
}

static const char *after(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : nullptr;
}

/* Replaces each @ with the folder of the file. */
static const char *expand(const char *word, const char *path) {
    const char *at = strchr(word, '@');
    if (!at)
        return word;
    return alloc_printf("%.*s%s%s", (int)(at - word), word, dirname(alloc_printf("%s", path)), expand(at + 1, path));
}

/* case = flags " => " expectations */
static Test parse_case(TestKind kind, const char *text, const char *path, const char *cbc) {
    Test test = {.kind = kind};
    Words flags = {};
    const char *arrow = strstr(text, " => ");
    if (!arrow)
        return (Test){.defect = "expected ' => ' after the flags"};
    if (!words_split(&flags, alloc_printf("%.*s", (int)(arrow - text), text)) ||
        !words_split(&test.expected, arrow + strlen(" => ")))
        return (Test){.defect = "a quote is not closed"};

    words_add(&test.command, cbc);
    words_split(&test.command, kind == TEST_CHECK ? "check --json" : "run");
    words_add(&test.command, path);
    ARRAY_EACH(flag, flags) {
        words_add(&test.command, expand(*flag, path));
    }
    return test;
}

static void find_cases(Tests *tests, const char *path, const char *cbc) {
    size_t before = tests->count;
    char *rest = file_text(path, nullptr);
    rest += bom_size(rest);
    for (int number = 1; rest; number++) {
        const char *line = strsep(&rest, "\n");
        const char *check = after(line, "// check:"), *run = after(line, "// run:");
        if (!check && !run)
            continue;
        Test test = parse_case(check ? TEST_CHECK : TEST_RUN, check ? check : run, path, cbc);
        test.name = alloc_printf("%s:%d", path, number);
        ARRAY_PUSH(*tests, test);
    }
    if (tests->count == before && has_extension(path, ".cbc"))
        ARRAY_PUSH(*tests, (Test){.name = path, .defect = "it states no expectation, and is not in a lib folder"});
}

static void add_script(Tests *tests, const char *path) {
    Test test = {.kind = TEST_SCRIPT, .name = path};
    words_add(&test.command, "sh");
    words_add(&test.command, path);
    ARRAY_PUSH(*tests, test);
}

static int may_hold_tests(const struct dirent *entry) {
    return entry->d_name[0] != '.' && strcmp(entry->d_name, "lib") != 0;
}

static void find_in_folder(Tests *tests, const char *path, const char *cbc) {
    struct dirent **entries;
    int count = scandir(path, &entries, may_hold_tests, alphasort);
    if (count < 0)
        err(2, "%s", path);
    const char *slash = path[strlen(path) - 1] == '/' ? "" : "/";
    for (int i = 0; i < count; i++)
        test_find(tests, alloc_printf("%s%s%s", path, slash, entries[i]->d_name), cbc);
}

void test_find(Tests *tests, const char *path, const char *cbc) {
    struct stat status;
    if (stat(path, &status) != 0)
        err(2, "%s", path);
    if (S_ISDIR(status.st_mode))
        find_in_folder(tests, path, cbc);
    else if (has_extension(path, ".sh"))
        add_script(tests, path);
    else if (has_extension(path, ".cbc") || has_extension(path, ".c"))
        find_cases(tests, path, cbc);
}
