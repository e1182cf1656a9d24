#include "cbc/translator/copies.h"

#include "cbc/translator/parser.h"

#define UNEVALUATED_WORDS                                                                                          \
    "sizeof _Countof typeof __typeof __typeof__ typeof_unqual __typeof_unqual __typeof_unqual__ _Alignof alignof " \
    "__alignof __alignof__"
#define WORDS_BEFORE_NO_VALUE "if while for switch _Atomic _Alignas __attribute__ __attribute " UNEVALUATED_WORDS
#define OTHER_KEYWORDS "_Generic _Alignas _Atomic _Static_assert static_assert asm volatile inline goto"

static bool has_volatile_records; /* as far as the items so far can tell */

static bool is_object(const Token *token) { return token->symbol && token->symbol->kind == SYMBOL_OBJECT; }

static bool starts_type(const Token *token) {
    if (token->symbol && token->symbol->kind != SYMBOL_UNDECLARED)
        return token->symbol->kind == SYMBOL_TYPE;
    return parser_starts_declaration(token) && !token_is(token, "__extension__");
}

static const Token *opener(const Token *close) { return close + close->span; }

static bool is_cast(const Token *close) {
    if (!token_is(close, ")") || !starts_type(opener(close) + 1))
        return false;
    const Token *before = opener(close) - 1;
    return !token_among(before, "if for while switch _Generic") && !token_starts_with(before, "__builtin_");
}

static bool opens_call(const Token *open) {
    const Token *callee = open - 1;
    if (!token_is(open, "(") || token_starts_with(callee, "cbc__"))
        return false;
    if (token_is(callee, ")"))
        return !is_cast(callee) && !token_among(opener(callee) - 1, WORDS_BEFORE_NO_VALUE);
    if (token_is(callee, "}"))
        return is_cast(opener(callee) - 1); /* a compound literal */
    if (callee->kind != TOKEN_IDENTIFIER)
        return token_is(callee, "]");
    if (!callee->symbol || token_among(callee - 1, "struct union enum"))
        return token_among(callee - 1, ". ->");
    return is_object(callee) || !(starts_type(callee) || token_starts_with(callee, "__") ||
                                  token_among(callee, UNEVALUATED_WORDS " " OTHER_KEYWORDS));
}

static const Declarator *prototype_of(const Token *open) {
    return open[-1].symbol ? open[-1].symbol->prototype : nullptr;
}

/* The end of the assignment expression that starts here. */
static Token *value_end(Token *token) {
    for (int questions = 0; !parser_at_end(token); token = token_skip(token)) {
        questions += token_is(token, "?") - token_is(token, ":");
        if (questions < 0 || token_is(token, ";") || (!questions && token_is(token, ",")))
            break;
    }
    return token;
}

static bool may_load_record(const Token *first, const Token *end) {
    if (first == end || starts_type(first))
        return false;
    if (end == first + 1)
        return is_object(first) && first->symbol->may_be_record;
    while (first < end && !is_object(first))
        first++;
    return first < end;
}

static void mark_arguments(Token *open) {
    const Declarator *prototype = prototype_of(open);
    size_t index = 0;
    for (Token *first = open + 1, *end; first < open + open->span; first = end + 1, index++) {
        end = value_end(first);
        bool is_declared = prototype && index < prototype->parameters.count;
        if ((!is_declared || prototype->parameters.items[index].may_be_record) && may_load_record(first, end))
            first->copy_end = end;
    }
}

static bool may_return_record(const Token *first, const Token *end) {
    for (const Token *token = first; token < end; token++) {
        if (token_among(token, UNEVALUATED_WORDS))
            token = syntax_postfix_end(token + 1) - 1;
        else if (opens_call(token) && (!prototype_of(token) || prototype_of(token)->may_return_record))
            return true;
    }
    return false;
}

/* What a declaration initialises is a new local, and its name has no symbol. */
static bool may_store_record(const Token *assignment) {
    const Token *last = assignment - 1;
    if (last->kind != TOKEN_IDENTIFIER || token_among(last - 1, ". ->"))
        return !token_is(assignment + 1, "{");
    return is_object(last) && (last->symbol->may_be_record || !token_among(last - 1, "; { }"));
}

/* No statement may stand in the bound of a parameter's array. */
static bool may_copy_in_head(const Item *item) {
    for (const Token *token = item->head.list + 1; token < item->body; token++)
        if (opens_call(token) && may_load_record(token + 1, token + token->span))
            return true;
    return false;
}

/* GCC reports a copy's write before its read, so a task that is suspended at a volatile read would write unseen. */
static bool may_copy_volatile(const Token *assignment) {
    return has_volatile_records && may_load_record(assignment + 1, value_end((Token *)assignment + 1));
}

static bool may_qualify_record(const Token *token) {
    const char *scalars = "void char short int long signed unsigned _Bool bool float double asm __asm __asm__ * (";
    return token_among(token, "volatile __volatile __volatile__") && !token_among(token + 1, scalars) &&
           !(token_among(token - 1, scalars) && !token_is(token - 1, "("));
}

void copies_mark(Item *item) {
    for (const Token *token = item->first; token < item->end; token++)
        has_volatile_records |= may_qualify_record(token);
    item->opaque |= item->body && may_copy_in_head(item);
    for (Token *token = item->body; token && token < item->end; token++) {
        if (opens_call(token))
            mark_arguments(token);
        else if (token_is(token, "=") && may_store_record(token) &&
                 (may_return_record(token + 1, value_end(token + 1)) || may_copy_volatile(token)))
            token[1].copy_end = value_end(token + 1);
    }
}
