/* Declarations: which names they bring into scope, and which of those are types, functions and segments. */
#include <string.h>

#include "cbc/translator/diagnostic.h"
#include "cbc/translator/parser.h"
#include "cbc/translator/scope.h"

#define TYPE_WORDS                                                                                               \
    "void char short int long float double signed unsigned _Bool bool _Complex __complex__ __signed __signed__ " \
    "__int128 __int128_t __uint128_t __auto_type __builtin_va_list __fp16 __bf16 __float80 __float128 _Float16 " \
    "_Float32 _Float64 _Float128 _Float32x _Float64x _Decimal32 _Decimal64 _Decimal128 __code"
#define TYPE_OPERATORS \
    "typeof __typeof __typeof__ typeof_unqual __typeof_unqual __typeof_unqual__ _Atomic _BitInt _ExtInt"
#define QUALIFIERS                                                                                                \
    "const volatile restrict _Atomic __const __const__ __volatile __volatile__ __restrict __restrict__ _Nonnull " \
    "_Nullable"
#define STORAGE_WORDS \
    "typedef extern static auto register inline __inline __inline__ _Noreturn _Thread_local __thread __extension__"

typedef struct {
    Token *first, *end;
    Shape shape;
    bool typed, is_typedef, is_static, is_thread_local;
    bool has_no_slot; /* in a frame: it is extern, register or constexpr */
    bool is_scalar;   /* or else known to be no struct or union */
} Specifiers;

static Token *declarator(Parser *parser, Token *token, Declarator *result, bool parameter);

static bool is_operator(const Token *token, const char *words) {
    return token_among(token, words) && token_is(token + 1, "(");
}

static Token *attributes(Parser *parser, Token *token) {
    for (Token *end; (end = syntax_attribute_end(token)) != token; token = end)
        parser->item->cleanup |= syntax_mentions(token, end, "cleanup __cleanup__");
    return token;
}

static Token *parenthesised(Parser *parser, Token *open) {
    parser_expression(parser, open + 1, "");
    return token_skip(open);
}

static Symbol *declare(const Parser *parser, const Token *name, SymbolKind kind, Shape shape) {
    Symbol *symbol = scope_declare(name);
    if (symbol->kind == SYMBOL_UNDECLARED) {
        symbol->kind = kind;
        symbol->shape = shape;
        symbol->declared = symbol->local ? 0 : parser->item->serial;
    }
    return symbol;
}

/* Before C23 these may be names. */
static bool is_new_storage_word(const Token *token) {
    const Token *next = token + 1 + token_is(token + 1, "(");
    return token_among(token, "constexpr thread_local") && (token[1].kind == TOKEN_IDENTIFIER || token_is(next, "*"));
}

bool parser_starts_declaration(const Token *token) {
    if (token->kind != TOKEN_IDENTIFIER)
        return false;
    return token_among(token, TYPE_WORDS " " QUALIFIERS " " STORAGE_WORDS " struct union enum") ||
           is_operator(token, TYPE_OPERATORS " _Alignas alignas") || scope_find(token)->kind == SYMBOL_TYPE ||
           is_new_storage_word(token);
}

/* enumerators = { name [ "=" expression ] "," } */
static void enumerators(Parser *parser, Token *token) {
    while (token->kind == TOKEN_IDENTIFIER) {
        Token *name = token;
        token = parser_expression(parser, token + 1, ",");
        declare(parser, name, SYMBOL_CONSTANT, SHAPE_OTHER);
        token += token_is(token, ",");
    }
}

/* tagged_type = ( "struct" | "union" | "enum" ) [ tag ] [ ":" type ] [ "{" ( members | enumerators ) "}" ] */
Token *parser_tagged_type(Parser *parser, Token *token) {
    bool is_enum = token_is(token, "enum");
    token = attributes(parser, token + 1);
    if (token->kind == TOKEN_IDENTIFIER) {
        token->symbol = scope_find_tag(token);
        if (scope_is_file() && !token->symbol->declared)
            token->symbol->declared = parser->item->serial;
        token++;
    }
    if (is_enum && token_is(token, ":") && parser_starts_declaration(token + 1))
        token = parser_expression(parser, token + 1, "{ ;");
    if (!token_is(token, "{"))
        return token;
    if (is_enum)
        enumerators(parser, token + 1);
    else
        for (Token *member = token + 1; !parser_at_end(member);)
            member = parser_declaration(parser, member, DECLARING_MEMBERS);
    return token_skip(token);
}

/* A name where a type is due is one if it is known to be, or if only a type could stand there. */
static bool is_type_name(const Token *token) {
    if (token_is(syntax_attribute_end(token + 1), "=")) /* after auto */
        return false;
    return scope_find(token)->kind == SYMBOL_TYPE || token_is(token + 1, "*") ||
           (token[1].kind == TOKEN_IDENTIFIER && syntax_attribute_end(token + 1) == token + 1);
}

/* Gives the token itself if it is no specifier. */
static Token *specifier(Parser *parser, Token *token, Specifiers *result) {
    if (token->kind != TOKEN_IDENTIFIER)
        return token;
    if (is_operator(token, "_Alignas alignas"))
        return parenthesised(parser, token + 1);
    bool has_operand = is_operator(token, TYPE_OPERATORS);
    if (!has_operand && (token_among(token, QUALIFIERS " " STORAGE_WORDS) || is_new_storage_word(token))) {
        result->is_typedef |= token_is(token, "typedef");
        result->is_static |= token_is(token, "static");
        result->has_no_slot |= token_among(token, "extern register constexpr");
        if (token_among(token, "_Thread_local __thread thread_local")) {
            result->is_thread_local = true;
            token->role = ROLE_THREAD_LOCAL;
        }
        return token + 1;
    }
    Token *next = token + 1;
    if (has_operand) {
        next = parenthesised(parser, token + 1);
    } else if (token_among(token, "struct union enum")) {
        next = parser_tagged_type(parser, token);
        result->is_scalar = token_is(token, "enum");
    } else if (token_among(token, TYPE_WORDS)) {
        result->is_scalar = !token_among(token, "__auto_type __builtin_va_list");
        result->shape = token_is(token, "__code") ? SHAPE_CODE : token_is(token, "void") ? SHAPE_VOID : SHAPE_OTHER;
    } else if (!result->typed && is_type_name(token)) {
        token->symbol = scope_find(token);
        result->shape = token->symbol->shape;
        result->is_scalar = token->symbol->kind == SYMBOL_TYPE && !token->symbol->may_be_record;
    } else {
        return token;
    }
    result->typed = true;
    return next;
}

static Specifiers specifiers(Parser *parser, Token *token) {
    Specifiers result = {.first = token};
    do {
        result.end = attributes(parser, token);
        token = specifier(parser, result.end, &result);
    } while (token != result.end);
    return result;
}

static Declarator declarator_after(Parser *parser, const Specifiers *base, Token *token, bool parameter) {
    Declarator result = {
        .first = base->first, .shape = base->shape, .base = base->shape, .bare = base->first == base->end};
    token = attributes(parser, declarator(parser, token, &result, parameter));
    if (is_operator(token, "asm __asm __asm__"))
        token = attributes(parser, token_skip(token + 1));
    result.end = token;
    result.may_be_record = !base->is_scalar && result.layers == 0;
    result.may_return_record = !base->is_scalar && result.layers == 1;
    if (result.list && result.layers == 1 && base->shape == SHAPE_CODE)
        result.shape = SHAPE_SEGMENT;
    return result;
}

static bool has_name(const Declarator *result) {
    return result->name->kind == TOKEN_IDENTIFIER && result->name != result->end;
}

/* parameters = [ specifiers declarator { "," specifiers declarator } ] [ "," "..." ] */
static void parameters(Parser *parser, Token *token, Declarator *function) {
    scope_open();
    while (!parser_at_end(token) && !token_is(token, "...")) {
        Specifiers base = specifiers(parser, token);
        Declarator parameter = declarator_after(parser, &base, base.end, true);
        if (has_name(&parameter)) {
            parameter.symbol = declare(parser, parameter.name, SYMBOL_OBJECT, SHAPE_OTHER);
            parameter.symbol->in_frame = !base.has_no_slot;
            parameter.symbol->may_be_record = parameter.may_be_record;
            parameter.symbol->parameter = function ? (int)function->parameters.count + 1 : 0;
        }
        if (function && parameter.shape != SHAPE_VOID)
            ARRAY_PUSH(function->parameters, parameter);
        token = parser_expression(parser, parameter.end, ", ;");
        token += !parser_at_end(token);
    }
    scope_close();
}

static void add_layer(Declarator *result, Shape shape) {
    if (result->layers++ == 0)
        result->shape = shape;
}

static bool mentions_object(const Token *open) {
    for (const Token *token = open; token < open + open->span; token++)
        if (token->symbol && token->symbol->kind == SYMBOL_OBJECT)
            return true;
    return false;
}

/* suffixes = { "(" parameters ")" | "[" [ expression ] "]" } */
static Token *suffixes(Parser *parser, Token *token, Declarator *result, bool parameter) {
    for (; token_among(token, "( ["); token = token_skip(token)) {
        if (syntax_attribute_end(token) != token) {
            attributes(parser, token);
        } else if (token_is(token, "(")) {
            if (result->layers == 0)
                result->list = token;
            parameters(parser, token + 1, result->layers == 0 ? result : nullptr);
            add_layer(result, SHAPE_FUNCTION);
        } else {
            parenthesised(parser, token);
            bool decays = parameter && result->layers == 0;
            result->variable |= !decays && mentions_object(token);
            add_layer(result, SHAPE_ARRAY);
        }
    }
    return token;
}

/* In a parameter without a name, a parenthesis may open a list of parameters instead. */
static bool opens_declarator(Parser *parser, Token *open) {
    const Token *inside = attributes(parser, open + 1);
    return !parser_at_end(inside) && !parser_starts_declaration(inside);
}

/* declarator = { "*" | qualifier } [ name | "(" declarator ")" ] suffixes */
static Token *declarator(Parser *parser, Token *token, Declarator *result, bool parameter) {
    parser_descend(parser, token);
    int pointers = 0;
    for (; token_among(token = attributes(parser, token), "* " QUALIFIERS); token++)
        pointers += token_is(token, "*");
    if (token_is(token, "(") && (!parameter || opens_declarator(parser, token))) {
        declarator(parser, token + 1, result, parameter);
        token = token_skip(token);
    } else {
        result->name = token;
        token += token->kind == TOKEN_IDENTIFIER;
    }
    token = suffixes(parser, token, result, parameter);
    while (pointers--)
        add_layer(result, SHAPE_POINTER);
    parser->depth--;
    return token;
}

static bool is_old_style(const Declarator *head) { return head->parameters.count && head->parameters.items[0].bare; }

static void check_segment(Declarator *head) {
    const char *name = head->symbol->name;
    if (head->symbol->local)
        diagnostic_error(head->name, "code segment '%s' must be defined at file scope", name);
    if (head->symbol->definition)
        diagnostic_error(head->name, "code segment '%s' is already defined, at %s:%d", name,
                         head->symbol->definition->head.name->file, head->symbol->definition->head.name->line);
    const Token *last = head->list + head->list->span - 1;
    if (token_is(last, "..."))
        diagnostic_error(last, "code segment '%s' cannot take a variable number of arguments", name);
    ARRAY_EACH(parameter, head->parameters) {
        if (parameter->bare)
            diagnostic_error(parameter->first, "each parameter of code segment '%s' needs a type in the list", name);
    }
}

/* definition = specifiers declarator { declaration } block */
static Token *definition(Parser *parser, Declarator *head) {
    bool outermost = scope_is_file(), was_in_segment = parser->in_segment;
    parser->in_segment = head->shape == SHAPE_SEGMENT;
    if (parser->in_segment)
        check_segment(head);
    scope_open();
    ARRAY_EACH(parameter, head->parameters) {
        if (parameter->symbol)
            scope_restore(parameter->name, parameter->symbol);
    }
    Token *token = head->end;
    while (parser_starts_declaration(token))
        token = parser_declaration(parser, token, DECLARING_NAMES);
    if (token_is(token, "{")) {
        if (outermost) {
            parser->item->head = *head;
            parser->item->body = token;
            head->symbol->definition = parser->item;
        }
        token = parser_block(parser, token);
    }
    scope_close();
    parser->in_segment = was_in_segment;
    return token;
}

/* A segment does not return, but its stub does. */
static void drop_noreturn(const Declarator *segment) {
    for (Token *token = segment->first; token < segment->end; token++) {
        Token *end = syntax_attribute_end(token);
        if (token_is(token, "_Noreturn"))
            token->role = ROLE_DROPPED;
        for (Token *word = token; word < end; word++)
            if (token_among(word, "noreturn __noreturn__"))
                word->role = ROLE_DROPPED;
    }
}

/* declarators = declarator [ "=" initialiser ] { "," declarator [ "=" initialiser ] } */
static Token *declarators(Parser *parser, const Specifiers *base, Declaring declaring) {
    for (Token *token = base->end;; token++) {
        Declarator one = declarator_after(parser, base, token, false);
        token = one.end;
        if (declaring == DECLARING_NAMES && has_name(&one)) {
            one.symbol = declare(parser, one.name, base->is_typedef ? SYMBOL_TYPE : SYMBOL_OBJECT, one.shape);
            one.symbol->is_static |= base->is_static;
            one.symbol->is_thread_local |= base->is_thread_local;
            one.symbol->in_frame =
                one.symbol->local && !one.list && !base->is_typedef && !base->is_static && !base->has_no_slot;
            one.symbol->may_be_record = one.may_be_record;
            if (one.list && !base->is_typedef)
                one.symbol->prototype = memcpy(alloc_zeroed(1, sizeof one), &one, sizeof one);
            if (one.shape == SHAPE_SEGMENT)
                drop_noreturn(&one);
            parser->item->variable_array |= one.variable;
            if (one.list && (token_is(token, "{") || (is_old_style(&one) && parser_starts_declaration(token))))
                return definition(parser, &one);
        }
        token = token_is(token, "=") ? parser_full_expression(parser, token + 1, ", ;")
                                     : parser_expression(parser, token, ", ;");
        if (!token_is(token, ","))
            return token + token_is(token, ";");
    }
}

/* declaration = definition | specifiers [ declarators ] ";" */
Token *parser_declaration(Parser *parser, Token *token, Declaring declaring) {
    parser_descend(parser, token);
    Token *keyword = token + token_is(token, "__extension__");
    if (is_operator(keyword, "_Static_assert static_assert asm __asm __asm__")) {
        token = parser_expression(parser, keyword, ";");
        token += token_is(token, ";");
    } else {
        Specifiers base = specifiers(parser, token);
        token = declarators(parser, &base, declaring);
    }
    parser->depth--;
    return token;
}
