#include "cbc/command/link.h"

#include <stdlib.h>

#include "cbc/command/compile.h"
#include "cbc/command/failure.h"
#include "cbc/command/files.h"
#include "cbc/command/process.h"
#include "cbc/seal/seal.h"
#include "types/elf.h"

/* Whether cbc compiled the argument for the tableau. What is not even ELF is left for the linker to judge. */
static bool needs_sealing(const Request *request, const LinkArgument *argument) {
    if (argument->kind != ARGUMENT_FILE)
        return argument->kind == ARGUMENT_SOURCE && request->tableau;
    Elf elf;
    if (elf_open(&elf, argument->object))
        return false;
    bool native = elf_section(&elf, COMPILE_NATIVE_MARK), tableau = elf_section(&elf, COMPILE_TABLEAU_MARK);
    elf_close(&elf);
    if (native && request->tableau)
        fail("%s was compiled to run natively: to check it, compile it with cbc build --tableau -c", argument->word);
    if (tableau && !request->tableau)
        fail("%s was compiled with --tableau: link it with --tableau, or compile it again without", argument->word);
    return tableau;
}

void link_program(Request *request, const char *output) {
    const char *runtime = file_installed(request->tableau ? "libcbc-tableau.a" : "libcbc-run.a");
    SealInputs inputs = {};
    for (size_t i = 0; i < request->link.count; i++) {
        LinkArgument *argument = &request->link.items[i];
        if (needs_sealing(request, argument))
            ARRAY_PUSH(inputs, (SealInput){.name = argument->word, .path = &argument->object});
    }

    Words command = {};
    words_append(&command, &request->compiler);
    words_append(&command, &request->debug_flags);
    WORDS_ADD(&command, "-w", "-o", output);
    if (request->tableau)
        seal_program(&inputs, runtime, &command);
    for (size_t i = 0; i < request->link.count; i++)
        WORDS_ADD(&command, request->link.items[i].object);
    WORDS_ADD(&command, runtime, "-pthread", "-lm");
    if (request->tableau)
        /* Binding a function at its first call would leave traces on the stack of whichever task made that call. */
        WORDS_ADD(&command, "-no-pie", "-Wl,--no-gc-sections", "-Wl,-z,now", "-ldl");
    words_add_environment(&command, "CBC_LDFLAGS");
    process_start_job(command, "cannot link the program");
    process_finish_jobs();
    free(inputs.items);
}
