#include "cbc/seal/stubs.h"

#include <elf.h>

#include "cbc/command/files.h"
#include "cbc/command/scratch.h"

/* Leaves the record's address as the label 2. */
static void write_record(FILE *out, const char *section, const char *name, bool opaque) {
    fprintf(out, ".section .rodata\n1: .asciz \"%s\"\n", name);
    fprintf(out, ".section %s,\"aw\"\n.balign 8\n2: .quad 1b, \"%s\", %d\n", section, name, opaque);
}

static void write_stub(FILE *out, const char *name, bool opaque, int machine) {
    write_record(out, ".data.rel.ro", name, opaque);
    fprintf(out, ".text\n.balign 4\n.globl \"" STUBS_PREFIX "%s\"\n\"" STUBS_PREFIX "%s\":\n", name, name);
    if (machine == EM_X86_64)
        fputs("leaq 2b(%rip), %r11\njmp cbc__foreign\n", out);
    else
        fputs("adrp x17, 2b\nadd x17, x17, :lo12:2b\nb cbc__foreign\n", out);
}

const char *stubs_write(Imports *imports, int machine) {
    if (!imports->opaque.count && !imports->unknown.count && !imports->uncalled.count && !imports->weak.count)
        return nullptr;
    words_sort(&imports->opaque);
    words_sort(&imports->unknown);
    words_sort(&imports->uncalled);
    words_sort(&imports->weak);
    const char *path = scratch_path("imports.s");
    FILE *out = file_create(path);
    for (size_t i = 0; i < imports->opaque.count; i++)
        write_stub(out, imports->opaque.items[i], true, machine);
    for (size_t i = 0; i < imports->unknown.count; i++)
        write_stub(out, imports->unknown.items[i], false, machine);
    for (size_t i = 0; i < imports->uncalled.count; i++)
        write_record(out, "cbc_imports", imports->uncalled.items[i], false);
    for (size_t i = 0; i < imports->weak.count; i++) {
        fprintf(out, ".weak \"%s\"\n", imports->weak.items[i]);
        write_record(out, "cbc_imports", imports->weak.items[i], false);
    }
    fputs(".section .note.GNU-stack,\"\",%progbits\n", out);
    file_finish(out, path);
    return path;
}
