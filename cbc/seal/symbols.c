#include "cbc/seal/symbols.h"

#include <stdlib.h>

#include "cbc/command/compile.h"
#include "cbc/command/failure.h"
#include "cbc/seal/archive.h"
#include "cbc/seal/stubs.h"
#include "libc/names.h"

#define NAME(name) #name,
#define PREFIX(prefix) (prefix "*"),
static const char *const modelled[] = {LIBC_MODELLED(NAME) nullptr};
static const char *const pure[] = {LIBC_PURE(NAME) nullptr};
static const char *const opaque[] = {LIBC_OPAQUE(NAME) nullptr};
static const char *const unsupported[] = {LIBC_UNSUPPORTED(NAME) LIBC_UNSUPPORTED_PREFIXES(PREFIX) nullptr};

typedef struct {
    Words defined; /* by the program */
    Words needed;  /* by the program, which cannot do without them as it can without weak ones */
    Words called;
    Words runtime; /* defined or used by the runtime */
    Words taken;   /* by libc or the runtime */
    Imports imports;
} Names;

static bool is_global(const Elf64_Sym *symbol) { return ELF64_ST_BIND(symbol->st_info) != STB_LOCAL; }

static bool is_call(const Object *object, const Elf64_Rela *relocation) {
    Elf64_Xword type = ELF64_R_TYPE(relocation->r_info);
    if (object->header.e_machine == EM_X86_64)
        return type == R_X86_64_PLT32;
    return type == R_AARCH64_CALL26 || type == R_AARCH64_JUMP26;
}

static void collect(Names *names, const Object *object) {
    const Elf *elf = &object->elf;
    bool *called = alloc_zeroed(elf->symbol_count, sizeof *called);
    for (size_t i = 0; i < elf->section_count; i++) {
        size_t count;
        const Elf64_Rela *relocations = object_relocations(object, &elf->sections[i], &count);
        for (size_t j = 0; j < count; j++)
            called[ELF64_R_SYM(relocations[j].r_info)] |= is_call(object, &relocations[j]);
    }
    for (size_t i = 0; i < elf->symbol_count; i++) {
        const Elf64_Sym *symbol = &elf->symbols[i];
        const char *name = elf_symbol_name(elf, symbol);
        if (!is_global(symbol))
            continue;
        if (symbol->st_shndx != SHN_UNDEF)
            ARRAY_PUSH(names->defined, name);
        else if (ELF64_ST_BIND(symbol->st_info) != STB_WEAK)
            ARRAY_PUSH(names->needed, name);
        if (called[i])
            ARRAY_PUSH(names->called, name);
    }
    free(called);
}

static Names survey(const Object *objects, size_t count, const char *runtime) {
    Names names = {.runtime = archive_global_names(runtime)};
    for (size_t i = 0; i < count; i++)
        collect(&names, &objects[i]);
    words_append(&names.taken, &names.runtime);
    words_add(&names.taken, modelled);
    words_add(&names.taken, pure);
    words_add(&names.taken, opaque);
    words_add(&names.taken, unsupported);
    words_sort(&names.defined);
    words_sort(&names.needed);
    words_sort(&names.called);
    words_sort(&names.runtime);
    words_sort(&names.taken);
    return names;
}

static bool is_runtimes(const Names *names, const char *name) {
    return WORD_IS(name, "cbc__*", "__tsan_*", "__ubsan_*", "__cyg_profile_*", "__fentry__") ||
           (WORD_IS(name, "cbc_*") && words_contain(&names->runtime, name));
}

/* The new name of something that the program takes from outside, or null if it keeps its own. */
static char *bind_import(Names *names, const Object *object, const char *name) {
    if (word_matches(name, modelled))
        return alloc_printf("libc_%s", name);
    if (is_runtimes(names, name) || word_matches(name, pure))
        return nullptr;
    if (word_matches(name, unsupported))
        fail("%s uses '%s', which cbc check does not support", object->name, name);
    if (word_matches(name, opaque)) {
        ARRAY_PUSH(names->imports.opaque, name);
    } else if (!words_contain(&names->needed, name)) {
        ARRAY_PUSH(names->imports.weak, name); /* a stub would make it look present */
        return nullptr;
    } else if (words_contain(&names->called, name)) {
        ARRAY_PUSH(names->imports.unknown, name);
    } else {
        ARRAY_PUSH(names->imports.uncalled, name);
        return nullptr;
    }
    return alloc_printf(STUBS_PREFIX "%s", name);
}

static char *bind(Names *names, const Object *object, const char *name) {
    if (WORD_IS(name, "main"))
        return alloc_printf("cbc__main");
    if (!words_contain(&names->defined, name))
        return bind_import(names, object, name);
    return words_contain(&names->taken, name) ? alloc_printf("cbc__own_%s", name) : nullptr;
}

const char *symbols_bind(Object *objects, size_t count, const char *runtime) {
    Names names = survey(objects, count, runtime);
    if (!words_contain(&names.defined, "main"))
        fail("there is no 'main' in the files that cbc compiled");
    for (Object *object = objects; object < objects + count; object++) {
        for (size_t i = 0; i < object->elf.symbol_count; i++) {
            const Elf64_Sym *symbol = &object->elf.symbols[i];
            const char *name = elf_symbol_name(&object->elf, symbol);
            if (WORD_IS(name, COMPILE_UNSEALED))
                object->symbols[i].st_info = ELF64_ST_INFO(STB_WEAK, STT_NOTYPE);
            char *bound = is_global(symbol) ? bind(&names, object, name) : nullptr;
            if (bound)
                object_rename_symbol(object, i, bound);
            free(bound);
        }
    }
    return stubs_write(&names.imports, objects[0].header.e_machine);
}
