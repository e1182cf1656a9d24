#include "cbc/command/preprocess.h"

#include <stdlib.h>
#include <string.h>

#include "cbc/command/files.h"
#include "cbc/command/formulas.h"
#include "cbc/command/process.h"
#include "cbc/command/scratch.h"

static char *with_extension(const char *path, const char *extension) {
    const char *dot = strrchr(basename(path), '.');
    return alloc_printf("%.*s%s", (int)(dot ? (size_t)(dot - path) : strlen(path)), path, extension);
}

char *preprocess_derived_name(const char *source, const char *extension) {
    return with_extension(basename(source), extension);
}

/* The compiler would name the rule and its file after our temporary file, so both are spelt out. */
static void add_dependency_flags(Words *command, const Request *request, const char *source) {
    const Words *flags = &request->dependency_flags;
    if (request->command != FOR_BUILD || !words_last_match(flags, WORDS("-MD", "-MMD")))
        return;
    const char *target = request->options.output ? request->options.output : preprocess_derived_name(source, ".o");
    words_append(command, flags);
    if (!words_last_match(flags, WORDS("-MF*")))
        WORDS_ADD(command, "-MF", with_extension(target, ".d"));
    if (!words_last_match(flags, WORDS("-MT*", "-MQ*")))
        WORDS_ADD(command, "-MQ", target);
}

static Words preprocessor(const Request *request, const char *input, const char *output) {
    Words command = {};
    words_append(&command, &request->compiler);
    if (request->tableau)
        WORDS_ADD(&command, "-I", file_installed("include/check"));
    WORDS_ADD(&command, "-I", file_installed("include"), "-include", file_installed("include/cbc_abi.h"));
    words_append(&command, &request->preprocessor_flags);
    /* The definitions that -dD keeps tell which compiler this is, at no cost of a process. */
    if (request->tableau)
        WORDS_ADD(&command, "-DCBC_CHECK", "-UNDEBUG", "-U_FORTIFY_SOURCE", "-O0", "-dD");
    WORDS_ADD(&command, "-E", "-x", "c", input, "-o", output);
    return command;
}

/* Reads the preprocessor's output, and moves its definitions out of the text, where empty lines keep their place. */
static void read_output(Source *source, const char *path) {
    size_t size;
    source->text = file_read(path, &size);
    source->macros = alloc_zeroed(size + 1, 1);
    char *text = source->text, *macros = source->macros;
    for (const char *line = text, *end = line + size; line < end;) {
        const char *newline = memchr(line, '\n', (size_t)(end - line));
        size_t length = (size_t)((newline ? newline + 1 : end) - line);
        if (strncmp(line, "#define ", 8) == 0 || strncmp(line, "#undef ", 7) == 0) {
            macros = mempcpy(macros, line, length);
            *text++ = '\n';
        } else {
            text = (char *)memmove(text, line, length) + length;
        }
        line += length;
    }
    *text = '\0';
}

/* Expands the formulas under the macros that hold at the end of the source, and appends them to it. */
static void append_formulas(const Request *request, Source *source) {
    const char *input = scratch_path("formulas.c"), *output = scratch_path("formulas.i");
    FILE *file = file_create(input);
    fputs(source->macros, file);
    formulas_write(file, &request->options.ltl);
    file_finish(file, input);

    Words command = {};
    words_append(&command, &request->compiler);
    WORDS_ADD(&command, "-I", file_installed("include"), "-w", "-E", input, "-o", output);
    process_start_job(command, "cannot expand the formulas of --ltl");
    process_finish_jobs();
    source->text = alloc_printf("%s\n%s", source->text, file_read(output, nullptr));
}

static Source *home_of_formulas(const Sources *sources) {
    for (size_t i = 0; sources->count > 1 && i < sources->count; i++)
        if (formulas_belong_in(sources->items[i].text))
            return &sources->items[i];
    return &sources->items[0];
}

Sources preprocess_sources(const Request *request) {
    Sources sources = {};
    Words outputs = {};
    for (size_t i = 0; i < request->link.count; i++) {
        LinkArgument *argument = &request->link.items[i];
        if (argument->kind != ARGUMENT_SOURCE)
            continue;
        const char *output = scratch_path("source.i");
        Words command = preprocessor(request, argument->word, output);
        add_dependency_flags(&command, request, argument->word);
        process_start_job(command, alloc_printf("cannot compile %s", argument->word));
        if (request->dependency_flags.count) /* two sources may write one file of rules, which must not be garbled */
            process_finish_jobs();
        ARRAY_PUSH(sources, (Source){.argument = argument});
        ARRAY_PUSH(outputs, output);
    }
    process_finish_jobs();
    for (size_t i = 0; i < outputs.count; i++)
        read_output(&sources.items[i], outputs.items[i]);
    if (request->options.ltl.count && sources.count)
        append_formulas(request, home_of_formulas(&sources));
    free(outputs.items);
    return sources;
}

int preprocess_macro_value(const Source *source, const char *name) {
    char *opening = alloc_printf("#define %s ", name);
    const char *definition = strstr(source->macros, opening);
    int value = definition ? (int)strtol(definition + strlen(opening), nullptr, 10) : 0;
    free(opening);
    return value;
}
