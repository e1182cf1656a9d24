#include "machine/unseen.h"

#include "base/alloc.h"
#include "types/types.h"

#ifdef __x86_64__

enum { LOCK = 0xf0, REX = 0x40, ESCAPE = 0x0f, CMPXCHG_BYTE = 0xb0, CMPXCHG = 0xb1, CMPXCHG_PAIR = 0xc7, LONGEST = 4 };

/* Each is a loop around this instruction. Its bytes are sought without decoding, so a constant may pass for it. */
static bool is_compare_exchange(const uint8_t *code) {
    if (*code++ != LOCK)
        return false;
    code += (*code & 0xf0) == REX;
    return code[0] == ESCAPE && (code[1] == CMPXCHG_BYTE || code[1] == CMPXCHG || code[1] == CMPXCHG_PAIR);
}

static const char *refusal(const Function *function, Place place) {
    return alloc_printf("%s:%d: cannot check an atomic operation in '%s', as Clang does not report it; use GCC",
                        place.file ? place.file : "?", place.line, function->name);
}

const char *unseen_check_atomics(void) {
    size_t count;
    const Function *functions = types_functions(&count);
    for (const Function *function = functions; function < functions + count; function++)
        for (uintptr_t code = function->start; function->by_clang && code + LONGEST <= function->end; code++)
            if (is_compare_exchange((const uint8_t *)code))
                return refusal(function, types_place(code));
    return nullptr;
}

#else

/* They are calls of helpers here, which the link step refuses. */
const char *unseen_check_atomics(void) { return nullptr; }

#endif
