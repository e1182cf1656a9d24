#include "cbc/command/compile.h"

#include <stdlib.h>
#include <string.h>

#include "cbc/command/failure.h"
#include "cbc/command/files.h"
#include "cbc/command/preprocess.h"
#include "cbc/command/process.h"
#include "cbc/command/recipe.h"
#include "cbc/command/scratch.h"
#include "cbc/translator/translate.h"

enum { OLDEST_GCC = 16, OLDEST_CLANG = 14 };

#define MARK(section, contents) "\n__asm__(\".pushsection " section ",\\\"\\\",%progbits;" contents ";.popsection\");\n"

/* A temporary in a callee-saved register would stay there when it is dead, and split the states of a suspended task. */
static void add_gcc_flags(Words *command, bool x86) {
    WORDS_ADD(command, "-fsanitize=bounds", "--param=tsan-instrument-func-entry-exit=0",
              "--param=tsan-distinguish-volatile=1", "-fstack-clash-protection", "-fstack-reuse=none", "-Wno-tsan");
    if (x86)
        WORDS_ADD(command, "-ffixed-rbx", "-ffixed-r12", "-ffixed-r13", "-ffixed-r14", "-ffixed-r15");
}

static void add_clang_flags(Words *command, int version, bool x86) {
    WORDS_ADD(command, "-fsanitize=array-bounds", "-mllvm", "-tsan-instrument-func-entry-exit=0", "-mllvm",
              "-tsan-distinguish-volatile=1", "-fstandalone-debug");
    if (version < 16)
        WORDS_ADD(command, "-enable-trivial-auto-var-init-zero-knowing-it-will-be-removed-from-clang");
    if (x86 || version >= 18)
        WORDS_ADD(command, "-fstack-clash-protection");
}

/* Two of these give way to the user's own flags, which can make the behaviour defined. */
static void add_checks_of_behaviour(Words *command, int clang) {
    const char *overflow =
        words_last_match(command, WORDS("-fwrapv", "-fno-wrapv", "-fstrict-overflow", "-fno-strict-overflow"));
    bool wraps = overflow && WORD_IS(overflow, "-fwrapv", "-fno-strict-overflow");
    WORDS_ADD(command, "-fsanitize=integer-divide-by-zero,shift,vla-bound,unreachable,float-cast-overflow,builtin");
    if (!wraps)
        WORDS_ADD(command, "-fsanitize=signed-integer-overflow");
    if (!wraps && !clang) /* or x + 1 > 10 would become x > 9 before it is checked */
        WORDS_ADD(command, "-ftrapv");
    /* Or any array at the end of a struct could be overrun. Clang 14 has no such flag, and needs none. */
    if (clang != 14 && !words_last_match(command, WORDS("-fstrict-flex-arrays*")))
        WORDS_ADD(command, "-fstrict-flex-arrays=1");
}

/* The machine supplies the hooks that the sanitizers call, and so sees each access, call and undefined operation.
 * A section for each variable lets sealing put a gap after it. */
static void add_check_flags(Words *command, const Source *source) {
    WORDS_ADD(command, "-O0", "-gdwarf-4", "-fno-omit-frame-pointer", "-mno-omit-leaf-frame-pointer", "-fno-pie",
              "-fno-common", "-fdata-sections", "-fno-builtin", "-fno-stack-protector", "-fno-lto",
              "-ftrivial-auto-var-init=zero", "-finstrument-functions", "-fsanitize=thread", "-Wno-format-extra-args");
    bool x86 = preprocess_macro_value(source, "__x86_64__");
    if (x86) /* see context_scrubs and dead_slots.h */
        WORDS_ADD(command, "-pg", "-mfentry", "-fno-jump-tables");
    int clang = preprocess_macro_value(source, "__clang_major__");
    add_checks_of_behaviour(command, clang);
    if (clang)
        add_clang_flags(command, clang, x86);
    else
        add_gcc_flags(command, x86);
}

/* A verdict rests on the compiler's report of each access, and the tests vouch for none older than these. */
static void require_known_compiler(const Source *source) {
    int clang = preprocess_macro_value(source, "__clang_major__"), gcc = preprocess_macro_value(source, "__GNUC__");
    if (clang ? clang < OLDEST_CLANG : gcc < OLDEST_GCC)
        fail("a check needs GCC %d or Clang %d, or a later one, and this is %s %d; set CBC_CC", OLDEST_GCC,
             OLDEST_CLANG, clang ? "Clang" : "GCC", clang ? clang : gcc);
}

/* Runs in a child, which translates the source and then becomes the compiler. */
[[noreturn]] static void translate_and_compile(const Request *request, const Source *source, const char *path) {
    FILE *file = file_create(path);
    translate(source->text, (TranslateOptions){request->tableau, preprocess_macro_value(source, "__clang_major__")},
              file);
    fputs(request->tableau ? MARK(COMPILE_TABLEAU_MARK, ".quad " COMPILE_UNSEALED) : MARK(COMPILE_NATIVE_MARK, ""),
          file);
    if (request->tableau)
        recipe_write(file, request, source);
    file_finish(file, path);

    Words command = {};
    words_append(&command, &request->compiler);
    if (request->tableau)
        add_check_flags(&command, source);
    else
        WORDS_ADD(&command, "-g");
    words_append(&command, &request->debug_flags);
    WORDS_ADD(&command, "-pipe", "-c", "-x", "cpp-output", path, "-o", source->argument->object);
    process_exec(command);
}

static const char *object_path(const Options *options, const char *source) {
    if (!options->compile_only)
        return scratch_path(preprocess_derived_name(source, ".o"));
    return options->output ? options->output : preprocess_derived_name(source, ".o");
}

void compile_sources(Request *request) {
    Sources sources = preprocess_sources(request);
    for (size_t i = 0; i < sources.count; i++) {
        if (request->tableau)
            require_known_compiler(&sources.items[i]);
        LinkArgument *argument = sources.items[i].argument;
        argument->object = object_path(&request->options, argument->word);
        const char *translated = scratch_path("translated.i");
        if (process_fork_job(alloc_printf("cannot compile %s", argument->word)))
            translate_and_compile(request, &sources.items[i], translated);
    }
    process_finish_jobs();
    free(sources.items);
}
