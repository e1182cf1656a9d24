/* main.c: the cbc command. It compiles each source, links the objects, and runs or checks the result. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cbc/command/compile.h"
#include "cbc/command/failure.h"
#include "cbc/command/link.h"
#include "cbc/command/process.h"
#include "cbc/command/request.h"
#include "cbc/command/scratch.h"
#include "cbc/command/show.h"

[[noreturn]] static void run(const Request *request, const char *executable) {
    if (request->options.seed >= 0)
        setenv("CBC_SEED", alloc_printf("%" PRId64, request->options.seed), 1);
    Words arguments = {};
    WORDS_ADD(&arguments, request->first_file);
    words_append(&arguments, &request->program_arguments);
    process_become(executable, arguments);
}

/* The tableau gives the verdict itself, unless it dies. */
static int check(const Request *request, const char *executable) {
    Words arguments = {};
    WORDS_ADD(&arguments, request->first_file);
    words_append(&arguments, &request->search_options);
    WORDS_ADD(&arguments, "--");
    words_append(&arguments, &request->program_arguments);
    int status = process_supervise(executable, arguments);
    if (WIFEXITED(status) && WEXITSTATUS(status) > 3)
        fail("the checker ended with status %d, and gave no verdict", WEXITSTATUS(status));
    if (WIFEXITED(status))
        return WEXITSTATUS(status);
    fail_by_signal(WTERMSIG(status));
}

static int obey(Request *request) {
    compile_sources(request);
    if (request->options.compile_only)
        return 0;
    if (request->command == FOR_BUILD) {
        link_program(request, request->options.output ? request->options.output : "a.out");
        return 0;
    }
    const char *executable = scratch_path("program");
    link_program(request, executable);
    if (request->command == FOR_RUN)
        run(request, executable);
    return check(request, executable);
}

int main(int, char **argv) {
    Request request = request_read(argv);
    failure_prepare(request.command == FOR_CHECK && !request.options.replay, request.options.json);
    if (request.command == FOR_LTL) {
        show_formula(&request.options, argv + 2);
        _exit(0);
    }
    process_prepare(request.options.json);
    scratch_create();
    int status = obey(&request);
    scratch_remove();
    _exit(status); /* nothing is buffered, and what was allocated lives as long as the command */
}
