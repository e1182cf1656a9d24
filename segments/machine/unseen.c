#include "machine/unseen.h"

#include <string.h>

#include "base/alloc.h"
#include "machine/abi.h"
#include "types/types.h"

#ifdef __x86_64__

enum { LOCK = 0xf0, REX = 0x40, ESCAPE = 0x0f, CMPXCHG = 0xb0, CALL = 0xe8, CALL_SIZE = 5 };

/* Each is a loop around this instruction. Its bytes are sought without decoding, so a constant may pass for it. */
static bool is_compare_exchange(const uint8_t *code) {
    if (*code++ != LOCK)
        return false;
    code += (*code & 0xf0) == REX;
    return code[0] == ESCAPE && (code[1] & ~1) == CMPXCHG;
}

static bool is_call_of_opaque(const uint8_t *code) {
    int32_t distance;
    memcpy(&distance, code + 1, sizeof distance);
    return *code == CALL && (uintptr_t)code + CALL_SIZE + (uintptr_t)distance == (uintptr_t)cbc__opaque;
}

static uintptr_t find(const Function *function, bool is_sought(const uint8_t *code)) {
    for (uintptr_t code = function->start; code + CALL_SIZE <= function->end; code++)
        if (is_sought((const uint8_t *)code))
            return code;
    return 0;
}

const char *unseen_check_atomics(void) {
    size_t count;
    const Function *functions = types_functions(&count);
    for (size_t i = 0; i < count; i++) {
        uintptr_t code = find(&functions[i], is_compare_exchange);
        Place place = code && !find(&functions[i], is_call_of_opaque) ? types_place(code) : (Place){};
        if (place.file)
            return alloc_printf("%s:%d: cannot check this atomic operation, which Clang does not report; use GCC",
                                place.file, place.line);
    }
    return nullptr;
}

#else

/* They are calls of helpers here, which the link step refuses. */
const char *unseen_check_atomics(void) { return nullptr; }

#endif
