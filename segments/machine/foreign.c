#include "machine/foreign.h"

#include <link.h>
#include <stddef.h>

#include "machine/memory.h"
#include "machine/running.h"

/* The link step writes these. */
typedef struct {
    const char *name;
    void (*function)(void);
    long stateless;
} Import;

ABI_SECTION(Import, imports);

[[noreturn]] void foreign_refuse(const Import *import);
void foreign_refuse(const Import *import) {
    fault_raise(FAULT_REFUSED, "a step calls '%s', which may keep state outside the program", import->name);
}

static_assert(offsetof(Running, hidden) == 0 && (HIDDEN_READS | HIDDEN_WRITES) == 3, "cbc__foreign relies on these");

/* Given an Import in a scratch register, and with the call's own arguments untouched:
 *     if (!memory_is_free) { if (!import->stateless) foreign_refuse(import); access_everything(); }
 *     goto import->function; */
#if defined __x86_64__
__asm__(".text\n.globl cbc__foreign\ncbc__foreign:\n"
        "cmpb $0, memory_is_free(%rip); jne 1f\n"
        "cmpq $0, 16(%r11); je 2f\n"
        "movb $3, running(%rip)\n"
        "1: jmp *8(%r11)\n"
        "2: mov %r11, %rdi; jmp foreign_refuse\n");
#else
__asm__(".text\n.globl cbc__foreign\ncbc__foreign:\n"
        "adrp x16, memory_is_free\n ldrb w16, [x16, :lo12:memory_is_free]\n cbnz w16, 1f\n"
        "ldr x16, [x17, 16]\n cbz x16, 2f\n"
        "adrp x16, running\n mov w9, 3\n strb w9, [x16, :lo12:running]\n"
        "1: ldr x16, [x17, 8]\n br x16\n"
        "2: mov x0, x17\n b foreign_refuse\n");
#endif

static int holds_code(struct dl_phdr_info *object, size_t, void *import) {
    uintptr_t address = (uintptr_t)((const Import *)import)->function - object->dlpi_addr;
    for (const ElfW(Phdr) *part = object->dlpi_phdr; part < object->dlpi_phdr + object->dlpi_phnum; part++)
        if (part->p_type == PT_LOAD && part->p_flags & PF_X && address - part->p_vaddr < part->p_memsz)
            return true;
    return false;
}

const char *foreign_check_imports(void) {
    ABI_EACH(import, imports)
        if (dl_iterate_phdr(holds_code, import))
            return alloc_printf("the program takes the address of '%s', which may keep state outside the program; "
                                "call it from a function of your own instead",
                                import->name);
    return nullptr;
}
