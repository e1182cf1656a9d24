/* Where a function's parameters and automatic variables lie in its frame. */
#include "types/reader.h"

#ifdef __x86_64__
enum { FRAME_REGISTER = 6, KNOWS_CALLER_TOP = true };
#else
enum { FRAME_REGISTER = 29, KNOWS_CALLER_TOP = false };
#endif

/* On x86-64, the saved frame pointer and the return address lie between the frame pointer and the caller's stack. */
enum { CALLER_TOP = 16 };

/* Holds the length of an array, which Clang may itself leave undescribed. */
#define CLANG_LENGTH "__vla_expr"

typedef struct {
    const char *function;
    uintptr_t code;
    char *base;
    LocalVisitor *visit;
    void *context;
    bool in_scope; /* which variables are wanted */
} Walk;

static bool is_variable(const Entry *entry) { return entry->tag == TAG_VARIABLE || entry->tag == TAG_PARAMETER; }

/* Null if it cannot be told from the frame pointer. */
static char *frame_base(const Entry *function, char *frame) {
    Value base = entry_value(function, AT_FRAME_BASE);
    if (base.kind != VALUE_BLOCK || cursor_left(&base.block) != 1)
        return nullptr;
    unsigned operation = cursor_byte(&base.block);
    if (operation == OP_CALL_FRAME_CFA && KNOWS_CALLER_TOP)
        return frame + CALLER_TOP;
    return operation == OP_REG0 + FRAME_REGISTER ? frame : nullptr;
}

/* Compilers place a variable by a register, and not by the frame base, when the two are no fixed distance apart. */
static bool is_realigned(const Entry *function) {
    for (const Entry *entry = function; entry < function + function->span; entry++) {
        Value location = entry_value(entry, AT_LOCATION);
        unsigned operation = location.kind == VALUE_BLOCK ? cursor_byte(&location.block) : 0;
        if (is_variable(entry) && operation >= OP_BREG0 && operation <= OP_BREG31)
            return true;
    }
    return false;
}

static bool visit_variable(const Walk *walk, const Entry *entry) {
    Value location = entry_value(entry, AT_LOCATION);
    unsigned operation = location.kind == VALUE_BLOCK ? cursor_byte(&location.block) : 0;
    if (entry_has(entry, AT_DECLARATION) || operation == OP_ADDR || operation == OP_CONST4U || operation == OP_CONST8U)
        return true; /* extern, static or thread-local */
    const Type *type = types_of(entry);
    if (!type->size)
        return types_is_record(type); /* empty; anything else is of variable size */
    if (location.kind != VALUE_BLOCK)
        return location.kind == VALUE_NONE; /* it has no storage */
    int64_t offset = cursor_signed(&location.block);
    if (operation != OP_FBREG || cursor_left(&location.block))
        return false;
    const char *name = entry_text(entry, AT_NAME);
    if (name && strncmp(name, CLANG_LENGTH, strlen(CLANG_LENGTH)) == 0)
        return false;
    walk->visit(&(Variable){name ? name : "", walk->function, type, walk->base + offset, type->size}, walk->context);
    return true;
}

static bool visit_scope(const Walk *walk, Entry *scope, bool in_scope) {
    bool placed = true;
    ENTRY_EACH_CHILD(child, scope) {
        if (is_variable(child) && in_scope == walk->in_scope)
            placed &= visit_variable(walk, child);
        else if (child->tag == TAG_BLOCK || child->tag == TAG_INLINED)
            placed &= visit_scope(walk, child, in_scope && entry_covers(child, walk->code));
    }
    return placed;
}

static bool visit_frame(uintptr_t code, char *frame, bool in_scope, LocalVisitor *visit, void *context) {
    const Function *function = types_function_at(code);
    Entry *entry = function ? types_function_entry(function) : nullptr;
    if (!entry || is_realigned(entry))
        return false;
    Walk walk = {function->name, code, frame_base(entry, frame), visit, context, in_scope};
    return walk.base && visit_scope(&walk, entry, true);
}

bool types_locals(uintptr_t code, char *frame, LocalVisitor *visit, void *context) {
    return visit_frame(code, frame, true, visit, context);
}

void types_locals_out_of_scope(uintptr_t code, char *frame, LocalVisitor *visit, void *context) {
    visit_frame(code, frame, false, visit, context);
}
