#include "cbc/seal/object.h"

#include <stdlib.h>
#include <string.h>

#include "cbc/command/failure.h"
#include "cbc/command/files.h"

Object object_open(const char *path, const char *name) {
    Object object = {.name = name};
    const Elf *elf = &object.elf;
    const char *error = elf_open(&object.elf, path);
    if (error)
        fail("%s: %s", name, error);
    memcpy(&object.header, elf->bytes, sizeof object.header);
    if (object.header.e_type != ET_REL || !elf->symbol_count)
        fail("%s: not an object with symbols", name);
    if (object.header.e_machine != EM_X86_64 && object.header.e_machine != EM_AARCH64)
        fail("%s: only x86-64 and AArch64 can be checked", name);
    object.section_names = object.header.e_shstrndx == SHN_XINDEX ? elf->sections[0].sh_link : object.header.e_shstrndx;
    object.symbols = alloc_zeroed(elf->symbol_count, sizeof *object.symbols);
    memcpy(object.symbols, elf->symbols, elf->symbol_count * sizeof *object.symbols);
    for (size_t i = 0; i < elf->section_count; i++) {
        const Elf64_Shdr *header = &elf->sections[i];
        ObjectSection section = {.header = *header, .contents = i ? elf_contents(elf, header) : nullptr};
        section.stored = section.contents ? header->sh_size : 0;
        if (header->sh_type == SHT_SYMTAB && section.contents == elf->symbols) {
            section.contents = object.symbols;
            section.stored = elf->symbol_count * sizeof *object.symbols;
            object.symbol_names = header->sh_link;
        }
        ARRAY_PUSH(object.sections, section);
    }
    return object;
}

/* Returns the string's offset in the table. */
static Elf64_Word add_string(ObjectSection *table, const char *string) {
    Elf64_Word offset = (Elf64_Word)table->header.sh_size;
    size_t size = strlen(string) + 1;
    ARRAY_RESERVE(table->strings, table->strings.count + size);
    memcpy(table->strings.items + table->strings.count, string, size);
    table->strings.count += size;
    table->header.sh_size += size;
    return offset;
}

void object_rename_section(Object *object, size_t section, const char *name) {
    object->sections.items[section].header.sh_name = add_string(&object->sections.items[object->section_names], name);
}

void object_rename_symbol(Object *object, size_t symbol, const char *name) {
    object->symbols[symbol].st_name = add_string(&object->sections.items[object->symbol_names], name);
}

size_t object_add_section(Object *object, const char *name, Elf64_Shdr header) {
    size_t section = object->sections.count;
    ARRAY_PUSH(object->sections,
               (ObjectSection){.header = header, .contents = header.sh_type == SHT_NOBITS ? nullptr : ""});
    object->header.e_shnum = (Elf64_Half)object->sections.count;
    object_rename_section(object, section, name);
    return section;
}

Object object_create(const Object *model) {
    Object object = {.header = model->header, .section_names = 1};
    object.header.e_shstrndx = 1;
    ARRAY_PUSH(object.sections, (ObjectSection){});
    object_add_section(&object, ".shstrtab", (Elf64_Shdr){.sh_type = SHT_STRTAB, .sh_size = 1});
    object.sections.items[1].stored = 1; /* the empty name */
    return object;
}

const Elf64_Rela *object_relocations(const Object *object, const Elf64_Shdr *section, size_t *count) {
    *count = section->sh_type == SHT_RELA ? section->sh_size / sizeof(Elf64_Rela) : 0;
    const Elf64_Rela *relocations = *count ? elf_contents(&object->elf, section) : nullptr;
    if (*count && (section->sh_offset % 8 || section->sh_info >= object->elf.section_count))
        fail("%s: a damaged ELF file", object->name);
    for (size_t i = 0; i < *count; i++)
        if (ELF64_R_SYM(relocations[i].r_info) >= object->elf.symbol_count)
            fail("%s: a damaged ELF file", object->name);
    return relocations;
}

static size_t aligned(size_t offset) { return (offset + 15) & ~(size_t)15; }

/* The file is the header, each section's contents in turn, and the section table. */
void object_write(const Object *object, const char *path) {
    size_t count = object->sections.count, size = sizeof object->header;
    Elf64_Shdr *table = alloc_zeroed(count, sizeof *table);
    for (size_t i = 0; i < count; i++) {
        const ObjectSection *section = &object->sections.items[i];
        table[i] = section->header;
        table[i].sh_offset = i ? size : 0;
        size = aligned(size + (section->contents ? section->header.sh_size : 0));
    }
    char *image = alloc_zeroed(size, 1);
    Elf64_Ehdr header = object->header;
    header.e_shoff = size;
    memcpy(image, &header, sizeof header);
    for (size_t i = 0; i < count; i++) {
        const ObjectSection *section = &object->sections.items[i];
        if (section->contents)
            memcpy(image + table[i].sh_offset, section->contents, section->stored);
        if (section->strings.count)
            memcpy(image + table[i].sh_offset + section->stored, section->strings.items, section->strings.count);
    }
    FILE *file = file_create(path);
    fwrite(image, 1, size, file);
    fwrite(table, sizeof *table, count, file);
    file_finish(file, path);
    free(image);
    free(table);
}
