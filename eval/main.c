/* main.c: run-eval [OPTION | SECTION | MODEL | MODEL-SIZE]..., from the project's root. The environment gives BUILD. */
#include "options.h"
#include "plan.h"
#include "tests/runner/file.h"
#include "workspace.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>

Options options;

static void read_option(const char *word) {
    static const char compare[] = "--compare=";
    static const struct {
        const char *name;
        bool *value;
    } switches[] = {{"--large", &options.large},       {"--estimates", &options.estimates},
                    {"--no-peers", &options.no_peers}, {"--prepare", &options.prepare},
                    {"--race", &options.race},         {"--trial", &options.trial}};
    for (size_t i = 0; i < COUNT_OF(switches); i++) {
        if (strcmp(word, switches[i].name) == 0) {
            *switches[i].value = true;
            return;
        }
    }
    if (strncmp(word, compare, strlen(compare)) != 0)
        errx(2, "'%s' is none of --large, --estimates, --no-peers, --prepare, --race, --trial and --compare=BUILD",
             word);
    if (!(options.compare = realpath(word + strlen(compare), nullptr)))
        err(2, "%s", word);
}

/* Kernels for AArch64 name only the architecture. */
static const char *processor_name(void) {
    char *line = strstr(file_text("/proc/cpuinfo", nullptr), "model name");
    if (line && strsep(&line, ":") && line)
        return strsep(&line, "\n") + 1;
    struct utsname system;
    uname(&system);
    return alloc_printf("%s", system.machine);
}

static void print_peer(const char *program, const char *version_option) {
    if (!process_installed(program)) {
        printf("- %s is not installed, and is skipped.\n", program);
        return;
    }
    const char *version = process_require(workspace_folder(""), COMMAND(program, version_option)).out;
    printf("- %.*s\n", (int)strcspn(version, "\n"), version);
}

int main(int argc, char **argv) {
    Words names = {};
    for (int i = 1; i < argc; i++) {
        if (argv[i][0] == '-')
            read_option(argv[i]);
        else
            words_add(&names, argv[i]);
    }
    Plan plan = plan_pick(names);
    const char *build = getenv("BUILD");
    workspace_open(build ? build : "build");
    plan_prepare(plan);
    if (options.prepare)
        return 0;

    printf("# Evaluation\n\nWhole-process figures of interleaved runs.\n\n- %s\n", processor_name());
    if (!options.no_peers && !options.compare && !options.estimates) {
        print_peer("spin", "-V");
        print_peer("rumur", "--version");
    }
    plan_measure(plan);
    return 0;
}
