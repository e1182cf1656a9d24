#include "cbc/command/request.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cbc/command/replay.h"

static void print_help(void) {
    puts(
        "usage: cbc run FILE... [-- ARGUMENT...]      compile a program and run it\n"
        "       cbc check FILE... [-- ARGUMENT...]    explore every run of it\n"
        "       cbc build [--tableau] FILE... -o OUT  leave the executable of either kind\n"
        "       cbc replay TRACE FILE...              run a saved counterexample again\n"
        "       cbc ltl [--hoa | --dot] FORMULA       print its property segments, or the automaton of its negation\n\n"
        "A FILE is a source (.cbc or .c), an object or a library. Compiler flags (-D, -I, -O, -l, ...) pass through.");
    static const struct {
        unsigned takers;
        const char *title;
    } groups[] = {{FOR_CHECK, "check, and of a tableau executable"},
                  {FOR_CHECK | FOR_BUILD, "check and build --tableau"},
                  {FOR_RUN | FOR_CHECK, "run and check"},
                  {FOR_BUILD, "build"},
                  {FOR_RUN | FOR_CHECK | FOR_BUILD, "every command"}};
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        printf("\nOptions of %s:\n", groups[i].title);
        options_list(FOR_RUN | FOR_CHECK | FOR_BUILD, groups[i].takers);
    }
    puts("\nEnvironment:\n"
         "  CBC_CC               the C compiler: GCC or Clang (default: cc)\n"
         "  CBC_LDFLAGS          flags that end every link\n"
         "  TMPDIR               where temporary files go (default: /tmp)\n\n"
         "check exits with 0 for valid, 1 for violated, 2 for an error and 3 for incomplete.");
}

static void answer_questions(bool help, bool version) {
    if (help)
        print_help();
    else if (version)
        options_print_version();
    if (help || version)
        exit(0);
}

static unsigned read_command(const Options *options, const char *word) {
    if (!word)
        options_refuse(options, "no command: expected run, check, build, replay or ltl; see cbc --help");
    answer_questions(WORD_IS(word, "--help", "-h", "help"), WORD_IS(word, "--version"));
    if (WORD_IS(word, "ltl"))
        return FOR_LTL;
    if (!WORD_IS(word, "run", "check", "build"))
        options_refuse(options, "unknown command '%s': expected run, check, build, replay or ltl; see cbc --help",
                       word);
    return WORD_IS(word, "run") ? FOR_RUN : WORD_IS(word, "check") ? FOR_CHECK : FOR_BUILD;
}

static void add_link_argument(Request *request, ArgumentKind kind, const char *word) {
    ARRAY_PUSH(request->link, (LinkArgument){kind, word, word});
}

static void read_file(Request *request, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || access(path, R_OK) != 0)
        options_refuse(&request->options, "cannot read %s: %s", path, strerror(errno));
    if (S_ISDIR(status.st_mode))
        options_refuse(&request->options, "cannot read %s: %s", path, strerror(EISDIR));
    bool source = WORD_IS(path, "*.cbc", "*.c");
    if (!source && !WORD_IS(path, "*.o", "*.a", "*.so", "*.s") && !strstr(path, ".so."))
        options_refuse(&request->options, "%s is not a source (.cbc or .c), an object or a library", path);
    add_link_argument(request, source ? ARGUMENT_SOURCE : ARGUMENT_FILE, path);
    request->source_count += source;
    if (!request->first_file)
        request->first_file = path;
}

static bool has_separate_value(const char *flag) {
    return WORD_IS(flag, "-D", "-U", "-I", "-A", "-B", "-L", "-l", "-T", "-u", "-z", "-e", "-MF", "-MT", "-MQ",
                   "-include", "-imacros", "-isystem", "-iquote", "-idirafter", "-iprefix", "-iwithprefix",
                   "-iwithprefixbefore", "-isysroot", "-imultilib", "-Xpreprocessor", "-Xassembler", "-Xlinker",
                   "-Xclang", "-mllvm", "-target", "--param", "--sysroot");
}

/* A check picks its own optimisation, debug information and instrumentation, so that no flag changes a verdict. */
static bool is_overruled_by_check(const char *flag) {
    return WORD_IS(flag, "-O*", "-g*", "-fsanitize*", "-fno-sanitize*", "-flto*", "-fpic", "-fPIC", "-fpie", "-fPIE",
                   "-pie", "-static-pie", "-s", "-fno-plt", "-ftrapv", "-fmerge-all-constants", "-fsplit-stack",
                   "-finstrument-functions*", "-fprofile*", "-ftest-coverage", "--coverage", "-p", "-pg");
}

/* The list that a flag belongs in, or null for the linker's. */
static Words *list_for(Request *request, const char *flag) {
    if (WORD_IS(flag, "-M*"))
        return &request->dependency_flags;
    if (WORD_IS(flag, "-D*", "-U*", "-I*", "-A*", "-i*", "-Wp,*", "-Xpreprocessor", "-nostdinc", "-undef", "-H"))
        return &request->preprocessor_flags;
    if (WORD_IS(flag, "-g*"))
        return &request->debug_flags;
    if (WORD_IS(flag, "-l*", "-L*", "-Wl,*", "-Xlinker", "-T*", "-u*", "-z*", "-e", "-s", "-r", "-static*", "-shared*",
                "-rdynamic", "-pie", "-no-pie", "-nostdlib", "-nostartfiles", "-nodefaultlibs", "-fuse-ld=*"))
        return nullptr;
    return &request->compiler;
}

static void keep_for_trace(Request *request, char **words, int count) {
    if (count == 2 && WORD_IS(words[0], "-D", "-U", "-I", "-L", "-l"))
        WORDS_ADD(&request->flags, alloc_printf("%s%s", words[0], words[1]));
    else if (!WORD_IS(words[0], "-M*"))
        WORDS_ADD(&request->flags, words[0], count == 2 ? words[1] : nullptr);
}

/* Returns how many words the flag spans. */
static int read_compiler_flag(Request *request, char **words) {
    const char *flag = words[0];
    if (WORD_IS(flag, "--*") && !WORD_IS(flag, "--param", "--param=*", "--sysroot", "--sysroot=*", "--std=*",
                                         "--target=*", "--gcc-toolchain=*", "--coverage", "--pedantic"))
        options_refuse_unknown(&request->options, flag);
    if (WORD_IS(flag, "-", "-E", "-S", "-M", "-MM", "-P", "-C", "-CC", "-x*", "-fsyntax-only") ||
        (request->tableau && WORD_IS(flag, "-shared", "-r", "-m32", "-mx32")))
        options_refuse(&request->options, "the compiler flag '%s' is not supported", flag);
    int count = 1 + has_separate_value(flag);
    if (!words[count - 1])
        options_refuse(&request->options, "%s needs a value", flag);
    if (request->tableau && is_overruled_by_check(flag))
        return count;
    keep_for_trace(request, words, count);
    Words *list = list_for(request, flag);
    for (int i = 0; i < count; i++)
        if (list)
            ARRAY_PUSH(*list, words[i]);
        else
            add_link_argument(request, ARGUMENT_FLAG, words[i]);
    return count;
}

/* Returns how many words the argument spans. */
static int read_argument(Request *request, char **words) {
    if (words[0][0] != '-') {
        read_file(request, words[0]);
        return 1;
    }
    unsigned takers;
    int count = options_take(&request->options, request->command, words, &takers);
    for (int i = 0; i < count && takers & FOR_TABLEAU; i++)
        ARRAY_PUSH(request->search_options, words[i]);
    return count ? count : read_compiler_flag(request, words);
}

static bool same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static void protect_inputs(const Request *request, const char *option, const char *path) {
    ARRAY_EACH(argument, request->link)
        if (path && argument->kind != ARGUMENT_FLAG && same_file(argument->word, path))
            options_refuse(&request->options, "%s would overwrite the input file %s", option, argument->word);
}

static void check_output(const Request *request, const char *option, const char *path) {
    if (path && options_names_source(path))
        options_refuse(&request->options, "%s names the file to write, and %s looks like a source", option, path);
    protect_inputs(request, option, path);
}

static void check_consistency(const Request *request) {
    const Options *options = &request->options;
    if (!request->first_file)
        options_refuse(options, "no input files");
    if (request->command == FOR_BUILD && request->program_arguments.count)
        options_refuse(options, "cbc build runs nothing, so it takes no arguments after --");
    if (request->command == FOR_CHECK)
        options_check_combination(options, request->program_arguments.count);
    if (options->ltl.count && !request->tableau)
        options_refuse(options, "--ltl needs --tableau");
    if (options->ltl.count && !request->source_count)
        options_refuse(options, "--ltl needs a source file: give it when the file that defines main is compiled");
    check_output(request, "--trace", options->trace);
    check_output(request, "--html", options->html);
    check_output(request, "--dot", options->dot);
    if (options->compile_only && options->output && request->source_count > 1)
        options_refuse(options, "-c with -o takes one source file");
    ARRAY_EACH(argument, request->link)
        if (options->compile_only && argument->kind == ARGUMENT_FILE)
            options_refuse(options, "-c takes only sources, and %s is none", argument->word);
    protect_inputs(request, "-o", options->output);
}

Request request_read(char **argv) {
    if (argv[1] && WORD_IS(argv[1], "replay"))
        argv = replay_as_check(argv);
    Request request = {.options = options_start(argv)};
    request.command = read_command(&request.options, argv[1]);
    if (request.command == FOR_LTL) {
        for (char **word = argv + 2; *word; word++)
            answer_questions(WORD_IS(*word, "--help"), WORD_IS(*word, "--version"));
        return request;
    }
    /* What a flag means depends on --tableau, wherever that stands. */
    request.tableau = request.command == FOR_CHECK;
    for (char **word = argv + 2; *word; word++)
        request.tableau |= request.command == FOR_BUILD && WORD_IS(*word, "--tableau");
    words_add_environment(&request.compiler, "CBC_CC");
    if (!request.compiler.count)
        WORDS_ADD(&request.compiler, "cc");

    char **words = argv + 2;
    while (*words && !WORD_IS(*words, "--"))
        words += read_argument(&request, words);
    if (*words)
        words_add(&request.program_arguments, (const char *const *)words + 1);
    answer_questions(request.options.help, request.options.version);
    check_consistency(&request);
    return request;
}
