#include "cbc/seal/archive.h"

#include <ar.h>
#include <elf.h>
#include <stdlib.h>
#include <string.h>

#include "cbc/command/failure.h"
#include "cbc/command/files.h"

/* Members are aligned to two bytes only, so their records are copied out. */
static Elf64_Shdr section_at(const char *member, const Elf64_Ehdr *header, size_t index) {
    Elf64_Shdr section;
    memcpy(&section, member + header->e_shoff + index * sizeof section, sizeof section);
    return section;
}

static void add_global_names(Words *names, const char *member) {
    Elf64_Ehdr header;
    memcpy(&header, member, sizeof header);
    for (size_t i = 0; i < header.e_shnum; i++) {
        Elf64_Shdr table = section_at(member, &header, i);
        if (table.sh_type != SHT_SYMTAB)
            continue;
        const char *strings = member + section_at(member, &header, table.sh_link).sh_offset;
        Elf64_Sym symbol;
        for (size_t global = table.sh_info; global < table.sh_size / sizeof symbol; global++) {
            memcpy(&symbol, member + table.sh_offset + global * sizeof symbol, sizeof symbol);
            ARRAY_PUSH(*names, strings + symbol.st_name);
        }
    }
}

Words archive_global_names(const char *path) {
    size_t size;
    const char *bytes = file_read(path, &size);
    Words names = {};
    for (size_t offset = SARMAG; offset + sizeof(struct ar_hdr) <= size;) {
        size_t member_size = strtoul(((const struct ar_hdr *)(bytes + offset))->ar_size, nullptr, 10);
        offset += sizeof(struct ar_hdr);
        if (member_size > size - offset)
            fail("%s is damaged", path);
        if (member_size >= sizeof(Elf64_Ehdr) && memcmp(bytes + offset, ELFMAG, SELFMAG) == 0)
            add_global_names(&names, bytes + offset);
        offset += member_size + member_size % 2;
    }
    return names;
}
