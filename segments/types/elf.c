#include "types/elf.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static bool holds(const Elf *elf, size_t offset, size_t count, size_t size) {
    return offset <= elf->size && count <= (elf->size - offset) / size;
}

/* The string table that is section `index`, or null if it is none. */
static const Elf64_Shdr *string_table(const Elf *elf, size_t index) {
    if (index >= elf->section_count)
        return nullptr;
    const Elf64_Shdr *table = &elf->sections[index];
    bool sound = table->sh_type == SHT_STRTAB && table->sh_size && holds(elf, table->sh_offset, table->sh_size, 1) &&
                 elf->bytes[table->sh_offset + table->sh_size - 1] == '\0';
    return sound ? table : nullptr;
}

/* Numbers too large for the file's header are kept in section 0. */
static bool read_sections(Elf *elf) {
    const Elf64_Ehdr *header = (const Elf64_Ehdr *)elf->bytes;
    if (!header->e_shoff || header->e_shoff % 8 || !holds(elf, header->e_shoff, 1, sizeof(Elf64_Shdr)))
        return false;
    elf->sections = (const Elf64_Shdr *)(elf->bytes + header->e_shoff);
    elf->section_count = header->e_shnum ? header->e_shnum : elf->sections[0].sh_size;
    if (!holds(elf, header->e_shoff, elf->section_count, sizeof(Elf64_Shdr)))
        return false;
    const Elf64_Shdr *names =
        string_table(elf, header->e_shstrndx == SHN_XINDEX ? elf->sections[0].sh_link : header->e_shstrndx);
    if (!names)
        return false;
    elf->section_names = elf_contents(elf, names);
    for (size_t i = 0; i < elf->section_count; i++) {
        const Elf64_Shdr *section = &elf->sections[i];
        if (section->sh_name >= names->sh_size ||
            (section->sh_type != SHT_NOBITS && !holds(elf, section->sh_offset, section->sh_size, 1)))
            return false;
    }
    return true;
}

static const Elf64_Shdr *section_of_type(const Elf *elf, Elf64_Word type) {
    for (size_t i = 0; i < elf->section_count; i++)
        if (elf->sections[i].sh_type == type)
            return &elf->sections[i];
    return nullptr;
}

static bool read_symbols(Elf *elf) {
    const Elf64_Shdr *table = section_of_type(elf, SHT_SYMTAB);
    if (!table)
        return true;
    const Elf64_Shdr *names = string_table(elf, table->sh_link);
    if (!names || table->sh_offset % 8)
        return false;
    elf->symbols = elf_contents(elf, table);
    elf->symbol_count = table->sh_size / sizeof(Elf64_Sym);
    elf->symbol_names = elf_contents(elf, names);
    const Elf64_Shdr *numbers = section_of_type(elf, SHT_SYMTAB_SHNDX);
    if (numbers && numbers->sh_size / sizeof(Elf64_Word) >= elf->symbol_count)
        elf->symbol_sections = elf_contents(elf, numbers);
    for (size_t i = 0; i < elf->symbol_count; i++)
        if (elf->symbols[i].st_name >= names->sh_size)
            return false;
    return true;
}

static const char *map_file(Elf *elf, int file) {
    off_t size = lseek(file, 0, SEEK_END);
    if (size < (off_t)sizeof(Elf64_Ehdr))
        return "not an ELF file";
    void *bytes = mmap(nullptr, (size_t)size, PROT_READ, MAP_PRIVATE, file, 0);
    if (bytes == MAP_FAILED)
        return strerror(errno);
    *elf = (Elf){.bytes = bytes, .size = (size_t)size};
    return nullptr;
}

static const char *read_tables(Elf *elf) {
    if (memcmp(elf->bytes, ELFMAG, SELFMAG) != 0)
        return "not an ELF file";
    if (elf->bytes[EI_CLASS] != ELFCLASS64 || elf->bytes[EI_DATA] != ELFDATA2LSB)
        return "not a 64-bit little-endian ELF file";
    return read_sections(elf) && read_symbols(elf) ? nullptr : "a damaged ELF file";
}

const char *elf_open(Elf *elf, const char *path) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return strerror(errno);
    const char *error = map_file(elf, file);
    close(file);
    if (error)
        return error;
    error = read_tables(elf);
    if (error)
        elf_close(elf);
    return error;
}

void elf_close(Elf *elf) {
    munmap((void *)elf->bytes, elf->size);
    *elf = (Elf){};
}

const Elf64_Shdr *elf_section(const Elf *elf, const char *name) {
    for (size_t i = 0; i < elf->section_count; i++)
        if (strcmp(elf_section_name(elf, &elf->sections[i]), name) == 0)
            return &elf->sections[i];
    return nullptr;
}

const char *elf_section_name(const Elf *elf, const Elf64_Shdr *section) {
    return elf->section_names + section->sh_name;
}

const void *elf_contents(const Elf *elf, const Elf64_Shdr *section) {
    return section->sh_type == SHT_NOBITS ? nullptr : elf->bytes + section->sh_offset;
}

const char *elf_symbol_name(const Elf *elf, const Elf64_Sym *symbol) { return elf->symbol_names + symbol->st_name; }

const Elf64_Shdr *elf_symbol_section(const Elf *elf, const Elf64_Sym *symbol) {
    size_t index = symbol->st_shndx;
    if (index == SHN_XINDEX && elf->symbol_sections)
        index = elf->symbol_sections[symbol - elf->symbols];
    else if (index >= SHN_LORESERVE)
        return nullptr;
    return index != SHN_UNDEF && index < elf->section_count ? &elf->sections[index] : nullptr;
}
