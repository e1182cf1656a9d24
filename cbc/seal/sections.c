#include "cbc/seal/sections.h"

#include <stdlib.h>
#include <string.h>

#include "cbc/command/failure.h"
#include "cbc/command/words.h"

enum { SMALLEST_GAP = 128, LARGEST_GAP = 4096 };

static void refuse_unsupported_symbols(const Object *object) {
    const Elf *elf = &object->elf;
    for (const Elf64_Sym *symbol = elf->symbols; symbol < elf->symbols + elf->symbol_count; symbol++) {
        const char *name = elf_symbol_name(elf, symbol);
        if (ELF64_ST_TYPE(symbol->st_info) == STT_TLS && !WORD_IS(name, "$d", "$d.*", ".L*"))
            fail("%s: the thread-local variable '%s' is not one that cbc compiled", object->name, name);
        if (ELF64_ST_TYPE(symbol->st_info) == STT_GNU_IFUNC)
            fail("%s: the indirect function '%s' cannot be checked", object->name, name);
        if (symbol->st_shndx == SHN_COMMON)
            fail("%s: the common variable '%s' cannot be checked", object->name, name);
    }
}

/* The function that a relocation points at, which it may give as an offset in a section. */
static const char *function_name(const Elf *elf, const Elf64_Rela *relocation) {
    const Elf64_Sym *target = &elf->symbols[ELF64_R_SYM(relocation->r_info)];
    for (const Elf64_Sym *symbol = elf->symbols; symbol < elf->symbols + elf->symbol_count; symbol++)
        if (ELF64_ST_TYPE(symbol->st_info) == STT_FUNC &&
            elf_symbol_section(elf, symbol) == elf_symbol_section(elf, target) &&
            symbol->st_value == target->st_value + (Elf64_Addr)relocation->r_addend)
            return elf_symbol_name(elf, symbol);
    return elf_symbol_name(elf, target);
}

/* The thread sanitizer adds a constructor of its own, which only calls __tsan_init. */
static void refuse_constructors(const Object *object) {
    const Elf *elf = &object->elf;
    for (size_t i = 0; i < elf->section_count; i++) {
        size_t count;
        const Elf64_Rela *relocations = object_relocations(object, &elf->sections[i], &count);
        const char *table = count ? elf_section_name(elf, &elf->sections[elf->sections[i].sh_info]) : "";
        bool before = WORD_IS(table, ".init_array*", ".preinit_array*", ".ctors*");
        if (!before && !WORD_IS(table, ".fini_array*", ".dtors*"))
            continue;
        for (size_t j = 0; j < count; j++) {
            const char *name = function_name(elf, &relocations[j]);
            if (!WORD_IS(name, "_sub_I_00099_*", "tsan.module_ctor"))
                fail("%s: the %s '%s' is not supported", object->name, before ? "constructor" : "destructor", name);
        }
    }
}

/* Where a section of variables or constants belongs, or null if it is none. */
static const char *home_of_data(const char *name, const Elf64_Shdr *section, bool holds_object) {
    if (WORD_IS(name, ".rodata*", ".lrodata*", ".data.rel.ro", ".data.rel.ro.*"))
        return holds_object && !(section->sh_flags & SHF_MERGE) ? "cbc_const" : nullptr;
    if (!(section->sh_flags & SHF_WRITE) || WORD_IS(name, "cbc_segments", "cbc_sites", "cbc_properties", "cbc_locals",
                                                    ".init_array*", ".ctors*", ".eh_frame"))
        return nullptr;
    /* The compiler's own data, such as records for hooks, may be writable, but the program cannot name it. */
    if (!holds_object && (!section->sh_size || strstr(name, "..L")))
        return nullptr;
    return section->sh_type == SHT_NOBITS ? "cbc_bss" : "cbc_data";
}

static size_t gap_after(size_t size) {
    return size < SMALLEST_GAP ? SMALLEST_GAP : size < LARGEST_GAP ? size : LARGEST_GAP;
}

void sections_gather(Object *object) {
    refuse_unsupported_symbols(object);
    refuse_constructors(object);
    const Elf *elf = &object->elf;
    bool *holds_object = alloc_zeroed(elf->section_count, sizeof *holds_object);
    for (const Elf64_Sym *symbol = elf->symbols; symbol < elf->symbols + elf->symbol_count; symbol++) {
        const Elf64_Shdr *section = elf_symbol_section(elf, symbol);
        if (section && ELF64_ST_TYPE(symbol->st_info) == STT_OBJECT && !WORD_IS(elf_symbol_name(elf, symbol), ".L*"))
            holds_object[section - elf->sections] = true;
    }
    for (size_t i = 1; i < elf->section_count; i++) {
        Elf64_Shdr *section = &object->sections.items[i].header;
        if (!(section->sh_flags & SHF_ALLOC))
            continue;
        if (section->sh_flags & SHF_EXECINSTR) {
            object_rename_section(object, i, "cbc_text");
            continue;
        }
        const char *home = home_of_data(elf_section_name(elf, section), section, holds_object[i]);
        if (!home)
            continue;
        object_rename_section(object, i, home);
        section->sh_size += gap_after(section->sh_size);
        if (WORD_IS(home, "cbc_const"))
            section->sh_flags &= ~(Elf64_Xword)SHF_WRITE;
    }
    free(holds_object);
}

static void add_gap(Object *object, const char *name, Elf64_Word type, Elf64_Xword flags) {
    object_add_section(object, name,
                       (Elf64_Shdr){.sh_type = type, .sh_flags = flags, .sh_size = SMALLEST_GAP, .sh_addralign = 64});
}

void sections_write_first_gaps(const Object *model, const char *path) {
    Object gaps = object_create(model);
    add_gap(&gaps, "cbc_data", SHT_PROGBITS, SHF_ALLOC | SHF_WRITE);
    add_gap(&gaps, "cbc_bss", SHT_NOBITS, SHF_ALLOC | SHF_WRITE);
    add_gap(&gaps, "cbc_const", SHT_PROGBITS, SHF_ALLOC);
    object_add_section(&gaps, ".note.GNU-stack", (Elf64_Shdr){.sh_type = SHT_PROGBITS});
    object_write(&gaps, path);
}
