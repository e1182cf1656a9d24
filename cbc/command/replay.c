#include "cbc/command/replay.h"

#include <string.h>

#include "cbc/command/words.h"
#include "report/traces/trace.h"

/* Whether the compiler can take a flag from a stranger: it starts no program, writes no file and takes no next word.
 * GCC hands the value of -D, -U or -I on as a word of its own, where an @ would name a file of more flags. */
static bool is_harmless(const char *flag) {
    if (strcmp(flag, trace_printable(flag)) != 0)
        return false;
    if (WORD_IS(flag, "-D*", "-U*", "-I*", "-L*"))
        return flag[2] && flag[2] != '@' && flag[2] != '-';
    if (flag[strspn(flag, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-+_=.")])
        return false;
    return !WORD_IS(flag, "-l") &&
           WORD_IS(flag, "-l*", "-O*", "-W*", "-std=*", "--std=*", "-w", "-ansi", "-pedantic", "-pedantic-errors",
                   "-pthread", "-fwrapv", "-fsigned-char", "-funsigned-char", "-fshort-enums", "-fms-extensions",
                   "-fno-strict-aliasing", "-fcommon", "-fno-common");
}

static bool is_given(char **words, const char *flag) {
    while (*words && !WORD_IS(*words, "--") && strcmp(*words, flag) != 0)
        words++;
    return *words && !WORD_IS(*words, "--");
}

char **replay_as_check(char **argv) {
    Options options = options_start(argv);
    if (is_given(argv, "--help") || is_given(argv, "--version")) {
        argv[1] = (char *)"check";
        return argv;
    }
    char **rest = argv + 2;
    Words line = {}, libraries = {};
    WORDS_ADD(&line, argv[0], "check");
    while (*rest && WORD_IS(*rest, "--json", "--step"))
        WORDS_ADD(&line, *rest++);
    const char *path = *rest++;
    if (!path || *path == '-')
        options_refuse(&options, "the trace comes first: cbc replay TRACE FILE...");
    Trace trace;
    const char *problem = trace_read(path, &trace);
    if (problem)
        options_refuse(&options, "%s", problem);

    WORDS_ADD(&line, "--replay", path);
    ARRAY_EACH(formula, trace.formulas)
        WORDS_ADD(&line, "--ltl", *formula);
    ARRAY_EACH(flag, trace.flags) {
        if (is_harmless(*flag))
            WORDS_ADD(WORD_IS(*flag, "-l*") ? &libraries : &line, *flag);
        else if (!is_given(rest, *flag))
            options_refuse(&options,
                           "%s holds the flag '%s', which could run code or write files: if you trust it, give it on "
                           "the command line too",
                           path, trace_printable(*flag));
    }
    while (*rest && !WORD_IS(*rest, "--"))
        WORDS_ADD(&line, *rest++);
    words_append(&line, &libraries);
    words_add(&line, (const char *const *)rest);
    ARRAY_PUSH(line, nullptr);
    return (char **)line.items;
}
