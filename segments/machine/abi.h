/* abi.h: the tableau's side of cbc_abi.h, with the tables that the linker gathers from the program's files. */
#ifndef MACHINE_ABI_H
#define MACHINE_ABI_H

#define CBC_CHECK 1
#include "cbc_abi.h"

#include "cbc.h"

/* The linker defines a section's bounds only if the section exists; if not, both are null. */
#define ABI_SECTION(Type, name)                                             \
    [[gnu::weak]] extern Type name##_start[] __asm__("__start_cbc_" #name); \
    [[gnu::weak]] extern Type name##_stop[] __asm__("__stop_cbc_" #name)

#define ABI_EACH(item, name) for (typeof(&name##_start[0]) item = name##_start; item < name##_stop; item++)

ABI_SECTION(cbc__segment, segments);
ABI_SECTION(cbc__site, sites);
ABI_SECTION(cbc__property, properties);

int cbc__main(int argc, char **argv, char **environment);

#endif
