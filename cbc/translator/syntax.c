#include "cbc/translator/syntax.h"

#include "cbc/translator/diagnostic.h"
#include "cbc/translator/parser.h"

enum { MAX_DEPTH = 4096 };

void parser_descend(Parser *parser, const Token *at) {
    if (++parser->depth > MAX_DEPTH)
        diagnostic_error(at, "the code is nested more than %d levels deep", MAX_DEPTH);
}

static void check_brackets(const Token *token) {
    const Token *unclosed = nullptr;
    for (; token->kind != TOKEN_END; token++) {
        if (token->kind != TOKEN_PUNCTUATOR || token->span)
            continue;
        if (token_among(token, "( [ {"))
            unclosed = token;
        else if (token_among(token, ") ] }"))
            break;
    }
    if (unclosed)
        diagnostic_error(unclosed, "this '%c' is never closed", *unclosed->text);
    if (token->kind != TOKEN_END)
        diagnostic_error(token, "this '%c' closes nothing", *token->text);
}

/* item = declaration | "cbc__ltl" "(" ... ")" [ ";" ] */
static Token *item(Parser *parser, Token *token) {
    if (!token_is(token, "cbc__ltl"))
        return parser_declaration(parser, token, DECLARING_NAMES);
    token = token_skip(token + 1);
    return token + token_is(token, ";");
}

void syntax_parse(Token *tokens, Items *items) {
    static int serial;
    check_brackets(tokens);
    for (Token *token = tokens; token->kind != TOKEN_END;) {
        Parser parser = {.item = alloc_zeroed(1, sizeof(Item))};
        parser.item->serial = ++serial;
        parser.item->first = token;
        token = parser.item->end = item(&parser, token);
        ARRAY_PUSH(*items, parser.item);
    }
}

/* postfix = ( name | "(" ... ")" [ "{" ... "}" ] ) { "(" ... ")" | "[" ... "]" | ( "." | "->" ) name | "++" | "--" } */
Token *syntax_postfix_end(const Token *first) {
    if (first->kind != TOKEN_IDENTIFIER && !token_is(first, "("))
        return (Token *)first;
    Token *token = token_skip(first);
    if (token_is(first, "(") && token_is(token, "{"))
        token = token_skip(token);
    for (;;) {
        if (token_among(token, "( [ ++ --"))
            token = token_skip(token);
        else if (token_among(token, ". ->") && token[1].kind == TOKEN_IDENTIFIER)
            token += 2;
        else
            return token;
    }
}

Token *syntax_attribute_end(const Token *first) {
    if (token_among(first, "__attribute__ __attribute") && token_is(first + 1, "("))
        return token_skip(first + 1);
    return token_is(first, "[") && token_is(first + 1, "[") ? token_skip(first) : (Token *)first;
}

bool syntax_mentions(const Token *first, const Token *end, const char *words) {
    for (; first < end; first++)
        if (token_among(first, words))
            return true;
    return false;
}
