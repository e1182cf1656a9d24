#include "cbc/translator/increments.h"

static bool may_have_effect(const Token *token) {
    bool is_call = token_is(token, "(") && (token[-1].kind == TOKEN_IDENTIFIER || token_among(token - 1, ") ]"));
    return is_call || token_among(token, "{ ++ -- = += -= *= /= %= &= |= ^= <<= >>=");
}

bool increments_find(const Token *first, Increment *increment) {
    bool is_prefix = token_among(first, "++ --");
    const Token *name = first + is_prefix;
    if (!name->symbol || name->symbol->kind != SYMBOL_OBJECT)
        return false;
    const Token *end = syntax_postfix_end(name), *element_end = end - !is_prefix;
    if ((!is_prefix && !token_among(element_end, "++ --")) || !token_is(element_end - 1, "]"))
        return false;
    for (const Token *token = name; token < element_end; token++)
        if (may_have_effect(token))
            return false;
    *increment = (Increment){name, element_end, end};
    return true;
}
