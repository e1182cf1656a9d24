/* Statements and expressions: which names they use, and where the forms of Continuation based C stand in them. */
#include "cbc/translator/diagnostic.h"
#include "cbc/translator/parser.h"
#include "cbc/translator/scope.h"

static Token *statement(Parser *parser, Token *token);

/* call = postfix "(" arguments ")" | "(" call ")". Marks the callee if that is a plain name. */
static void call(Token *first, const Token *end, const char *after) {
    while (token_is(first, "(") && token_skip(first) == end) {
        first++;
        end--;
    }
    const Token *open = end - 1 + end[-1].span;
    if (first == end || syntax_postfix_end(first) != end || !token_is(open, "(") || open == first)
        diagnostic_error(first, "expected a call of a code segment %s", after);
    if (open == first + 1)
        first->role = ROLE_TARGET;
}

/* Passes one token of an expression, or several if they hold names that are not uses. */
static Token *expression_part(Parser *parser, Token *token) {
    Token *next = token + 1;
    if (token->kind == TOKEN_IDENTIFIER) {
        if (token_among(token, "struct union enum"))
            return parser_tagged_type(parser, token);
        if (syntax_attribute_end(token) != token)
            return syntax_attribute_end(token);
        if (token_is(token, "__builtin_offsetof") && token_is(next, "(")) {
            parser_expression(parser, next + 1, ",");
            return token_skip(next);
        }
        if (token_is(token, "cbc__call") && token_is(next, "("))
            call(next + 1, next + next->span, "here");
        token->symbol = scope_find(token);
    } else if (token_among(token, ". ->") && next->kind == TOKEN_IDENTIFIER) {
        return next + 1;
    } else if (token_is(token, "(") && token_is(next, "{")) {
        parser->item->statement_expression = true;
        parser->in_expression++;
        next = parser_block(parser, next);
        parser->in_expression--;
    } else if (token_is(token, ")") && token_is(next, "{")) {
        parser->item->compound_literal = true;
    }
    return next;
}

Token *parser_expression(Parser *parser, Token *token, const char *stops) {
    parser_descend(parser, token);
    while (!parser_at_end(token) && !token_among(token, stops)) {
        const Token *end = token_skip(token);
        while (token < end)
            token = expression_part(parser, token);
    }
    parser->depth--;
    return token;
}

Token *parser_full_expression(Parser *parser, Token *token, const char *stops) {
    Token *end = parser_expression(parser, token, stops);
    if (end == token + 3 && token_is(token, "cbc_run") && token_is(end, ";") && !parser->in_expression)
        token->role = ROLE_LONE_RUN;
    return end;
}

static Token *past_semicolon(Token *token) { return token + token_is(token, ";"); }

/* goto = "goto" ( label | "*" expression | call ) ";" */
static Token *goto_statement(Parser *parser, Token *keyword) {
    Token *first = keyword + 1, *end = syntax_postfix_end(first);
    if (first->kind == TOKEN_IDENTIFIER && end == first + 1 && end->kind != TOKEN_PUNCTUATOR)
        return end;
    if (first->kind == TOKEN_IDENTIFIER && token_is(first + 1, ";"))
        return first + 2;
    if (!token_is(first, "*")) {
        call(first, end, "or a label after 'goto'");
        if (!token_is(end, ";"))
            diagnostic_error(end - 1, "expected ';' after the call that follows 'goto'");
        keyword->role = parser->in_expression ? ROLE_INNER_GOTO : ROLE_GOTO;
    }
    return past_semicolon(parser_expression(parser, first, ";"));
}

/* return = "return" [ expression ] ";" */
static Token *return_statement(Parser *parser, Token *keyword) {
    if (parser->in_segment) {
        if (!token_is(keyword + 1, ";"))
            diagnostic_error(keyword, "a code segment cannot return a value; leave it with 'goto' or 'return;'");
        keyword->role = ROLE_RETURN;
    }
    return past_semicolon(parser_full_expression(parser, keyword + 1, ";"));
}

/* expression_statement = [ "(" "void" ")" | name "=" ] expression ";" */
static Token *expression_statement(Parser *parser, Token *token) {
    if (token->span == 2 && token_is(token + 1, "void")) {
        token += 3;
    } else if (token->kind == TOKEN_IDENTIFIER && token_is(token + 1, "=")) {
        token->symbol = scope_find(token);
        return past_semicolon(parser_full_expression(parser, token + 2, ";"));
    }
    Token *end = parser_full_expression(parser, token, ";");
    if (token->role == ROLE_NONE && end > token && token_is(end - 1, ")") && syntax_postfix_end(token) == end)
        token->role = ROLE_DISCARD;
    return past_semicolon(end);
}

static Token *condition(Parser *parser, Token *open) {
    if (!token_is(open, "("))
        return open;
    Token *token = open + 1;
    if (parser_starts_declaration(token) && !token_is(token, "__extension__"))
        token = parser_declaration(parser, token, DECLARING_NAMES);
    parser_expression(parser, token, "");
    return token_skip(open);
}

/* control = ( "for" | "while" | "switch" ) condition statement | "if" condition statement [ "else" statement ] */
static Token *control_statement(Parser *parser, Token *token) {
    scope_open();
    for (bool chained = true; chained;) {
        bool is_if = token_is(token, "if");
        token = statement(parser, condition(parser, token + 1));
        bool has_else = is_if && token_is(token, "else");
        chained = has_else && token_is(token + 1, "if");
        if (has_else)
            token = chained ? token + 1 : statement(parser, token + 1);
    }
    scope_close();
    return token;
}

/* The token after a case's colon, which is the first that no ? claims. */
static Token *case_label(Parser *parser, Token *token) {
    for (int colons = 1; colons && !parser_at_end(token);) {
        token = parser_expression(parser, token, "? :");
        colons += token_is(token, "?") ? 1 : -1;
        token += !parser_at_end(token);
    }
    return token;
}

/* prefixes = { attribute | "__extension__" | "_Defer" | ( name | "default" | "case" expression ) ":" } */
static Token *prefixes(Parser *parser, Token *token) {
    for (;;) {
        Token *end = syntax_attribute_end(token);
        parser->item->cleanup |= token_is(token, "_Defer");
        if (end != token)
            parser->item->cleanup |= syntax_mentions(token, end, "cleanup __cleanup__");
        else if (token_among(token, "__extension__ _Defer"))
            end = token + 1;
        else if (token_is(token, "case"))
            end = case_label(parser, token + 1);
        else if (token->kind == TOKEN_IDENTIFIER && token_is(token + 1, ":"))
            end = token + 2;
        else
            return token;
        token = end;
    }
}

static Token *unlabelled_statement(Parser *parser, Token *token) {
    if (token_is(token, "{"))
        return parser_block(parser, token);
    if (token_among(token, "if for while switch"))
        return control_statement(parser, token);
    if (token_is(token, "do"))
        return statement(parser, statement(parser, token + 1)); /* its tail reads as a loop with an empty body */
    if (token_is(token, "goto"))
        return goto_statement(parser, token);
    if (token_among(token, "break continue") && token[1].kind == TOKEN_IDENTIFIER) /* with a loop's label */
        return past_semicolon(token + 2);
    if (token_is(token, "return"))
        return return_statement(parser, token);
    if (parser_starts_declaration(token))
        return parser_declaration(parser, token, DECLARING_NAMES);
    if (token_among(token, "asm __asm __asm__") && scope_find(token)->kind == SYMBOL_UNDECLARED)
        token->role = ROLE_ASM;
    return expression_statement(parser, token);
}

static Token *statement(Parser *parser, Token *token) {
    parser_descend(parser, token);
    token = unlabelled_statement(parser, prefixes(parser, token));
    parser->depth--;
    return token;
}

/* block = "{" { statement } "}" */
Token *parser_block(Parser *parser, Token *brace) {
    scope_open();
    for (Token *token = brace + 1; !parser_at_end(token);)
        token = statement(parser, token);
    scope_close();
    return token_skip(brace);
}
