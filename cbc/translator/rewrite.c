#include "cbc/translator/rewrite.h"

#include <string.h>

#include "cbc/translator/diagnostic.h"
#include "cbc/translator/emit.h"
#include "cbc/translator/increments.h"
#include "cbc/translator/segment.h"

const char *rewrite_task_end(const Rewriter *rewriter) {
    return rewriter->options.check ? "cbc__end()" : "(cbc__jump){0}";
}

const char *rewrite_section(const Rewriter *rewriter, const char *section) {
    if (!rewriter->options.check)
        return "";
    return alloc_printf("__attribute__((__section__(\"%s\"), __used__, __aligned__(8)))", section);
}

static bool is_mark(const Token *token, const char *name) { return token_is(token, name) && token_is(token + 1, "("); }

/* here = "cbc__here" "(" kind "," text ")" */
static bool has_site(const Rewriter *rewriter, const Token *here) {
    return rewriter->options.check || token_is(here + 2, "CBC__AWAIT");
}

void rewrite_sites(const Rewriter *rewriter) {
    const Item *item = rewriter->item;
    for (const Token *here = item->first; here < item->end; here++) {
        if (!is_mark(here, "cbc__here") || !has_site(rewriter, here))
            continue;
        if (here[1].span != 4)
            diagnostic_error(here, "expected a kind and a text in cbc__here");
        emit_text(here, "static cbc__site cbc__site_%d_%td %s = {%s, %s, %d, %s, 0};", item->serial, here - item->first,
                  rewrite_section(rewriter, "cbc_sites"), emit_quoted(here->file), token_text(here + 4), here->line,
                  token_text(here + 2));
    }
}

/* Writes the start of a comma expression that makes the compiler check whether the call is of a segment. A call that
 * holds statements is not written twice, because of their labels. */
static void assert_callee(Rewriter *rewriter, const Token *first, const Token *end, bool segment, const char *before,
                          const char *after) {
    for (const Token *token = first; token < end; token++)
        if (token_is(token, "(") && token_is(token + 1, "{"))
            return;
    Rewriter copy = *rewriter;
    copy.repeating = true;
    bool was_quiet = emit_quietly(true);
    emit_text(first, "__extension__({ _Static_assert(%s__builtin_types_compatible_p(cbc__jump, __typeof__(",
              segment ? "" : "!");
    rewrite_range(&copy, first, end);
    const Token *open = end - 1 + end[-1].span;
    char *message = alloc_printf("%s %s%s", before, token_spelling(first, open > first ? open : end), after);
    emit_text(first, ")), %s); }),", emit_quoted(message));
    emit_quietly(was_quiet);
}

/* Writes a call that must be of a segment. The verb says what it is for. */
static void segment_call(Rewriter *rewriter, const Token *first, const Token *end, const char *verb) {
    const Symbol *callee = first->role == ROLE_TARGET ? first->symbol : nullptr;
    bool is_runtime = callee && token_among(first, "cbc__continue cbc__wait") && !strcmp(verb, "goto");
    if (callee && callee->kind == SYMBOL_UNDECLARED && !token_among(first, "_CbC_return _Generic"))
        diagnostic_error(first, "cannot %s '%s': no code segment of that name is declared", verb, callee->name);
    if (callee && callee->shape == SHAPE_FUNCTION && !is_runtime)
        diagnostic_error(first, "cannot %s '%s': it is an ordinary function, not a code segment", verb, callee->name);
    emit_text(first, "(");
    if (!is_runtime && !(callee && callee->shape == SHAPE_SEGMENT))
        assert_callee(rewriter, first, end, true, alloc_printf("cannot %s", verb),
                      ": it is an ordinary function, not a code segment");
    rewrite_range(rewriter, first, end);
    emit_text(first, ")");
}

/* The segment of this file that a native goto can enter without the scheduler, or null. */
static const Item *direct_target(const Rewriter *rewriter, const Token *callee) {
    if (rewriter->options.check || rewriter->item->cleanup || callee->role != ROLE_TARGET || !callee->symbol)
        return nullptr;
    const Item *target = callee->symbol->definition;
    return target && syntax_is_segment(target) ? target : nullptr;
}

static const Token *goto_statement(Rewriter *rewriter, const Token *keyword) {
    const Token *first = keyword + 1, *end = syntax_postfix_end(first);
    bool in_segment = syntax_is_segment(rewriter->item);
    const Item *target = in_segment ? direct_target(rewriter, first) : nullptr;
    if (target) {
        bool tail = rewriter->plain_frame && segment_takes_tail_call(rewriter->item, target);
        emit_text(keyword, "{ %s return cbc__goto_%s", tail ? "__attribute__((__musttail__))" : "",
                  first->symbol->name);
        rewrite_range(rewriter, first + 1, end + 1);
        emit_text(end, "}");
        return end + 1;
    }
    /* A variable for the jump would be part of the state, so a literal holds it; the compilers fill one in order. */
    bool settles = rewriter->settles && keyword->role == ROLE_GOTO;
    if (in_segment)
        emit_text(keyword, "return %s(", rewriter->options.check ? "cbc__leave" : "");
    else
        emit_text(keyword, "cbc__start(%s", settles ? "((struct { cbc__jump first; int settled; }){" : "");
    segment_call(rewriter, first, end, "goto");
    emit_text(keyword, "%s", settles ? ", (cbc__settled(), 0)}).first)" : ")");
    return end;
}

/* Whether the statement that starts here calls something that only the compiler can tell from a segment. */
static bool may_call_segment(const Rewriter *rewriter, const Token *first) {
    if (!rewriter->has_segments || first->system || rewriter->repeating)
        return false;
    if (first->kind != TOKEN_IDENTIFIER)
        return true;
    if (!first->symbol || first->symbol->kind != SYMBOL_OBJECT)
        return false;
    bool by_name = first->symbol->shape == SHAPE_FUNCTION || first->symbol->shape == SHAPE_SEGMENT;
    return !by_name || token_skip(first + 1) != syntax_postfix_end(first);
}

static void check_use(const Token *name) {
    if (name->role == ROLE_TARGET || !token_is(name + 1, "("))
        return;
    if (name->symbol->shape == SHAPE_SEGMENT && name->symbol->kind == SYMBOL_OBJECT)
        diagnostic_error(name, "cannot call code segment '%s' without 'goto'", name->symbol->name);
    if (token_among(name, "cbc__continue cbc__wait"))
        diagnostic_error(name, "cannot use cbc_%s without 'goto'", name->symbol->name + strlen("cbc__"));
    if (token_is(name, "cbc__ltl"))
        diagnostic_error(name, "cbc_ltl must stand at file scope");
}

static const Token *caller_handle(const Rewriter *rewriter, const Token *name) {
    const Item *item = rewriter->item;
    if (!item->body || syntax_is_segment(item))
        diagnostic_error(name, "'%s' can only be taken in an ordinary function", name->symbol->name);
    if (token_is(name, "_CbC_return"))
        emit_text(name, "cbc__return_%s", item->head.symbol->name);
    else
        emit_text(name, "((void *)&cbc__frame)");
    return name + 1;
}

/* Whether it names a segment whose prototype cannot be written yet, so that an initialiser must use its alias. */
static bool is_early(const Token *token) { return segment_named(token) && segment_needs_alias(token->symbol); }

static const Token *after_stars(const Token *token) {
    while (token_is(token, "*"))
        token++;
    return token;
}

/* The sizeof in the arguments of a call that allocates an array of one type, or null. */
static const Token *element_size(const Token *name) {
    const Token *found = nullptr;
    if (!token_among(name, "malloc calloc realloc reallocarray aligned_alloc") || !token_is(name + 1, "(") ||
        token_among(name - 1, ". ->") || name->symbol->shape != SHAPE_FUNCTION)
        return nullptr;
    for (const Token *token = name + 2; token < name + 1 + name[1].span; token = token_skip(token)) {
        if (token_among(token, "+ - / % << >> & | ^ ? [") || (found && token_is(token, "sizeof")))
            return nullptr;
        if (token_is(token, "sizeof"))
            found = token;
    }
    const Token *operand = found ? after_stars(found + 1) : nullptr;
    return operand && (operand->symbol || token_is(operand, "(")) ? found : nullptr;
}

/* The start of the variable, member or element that ends just before `end`, or null if something else does.
 * A name that is being declared has no symbol. */
static const Token *lvalue_start(const Token *end) {
    const Token *token = end - 1;
    while (token_is(token, "]") || (token->kind == TOKEN_IDENTIFIER && token_among(token - 1, ". ->")))
        token += token_is(token, "]") ? token->span - 1 : -2;
    bool is_variable =
        token->kind == TOKEN_IDENTIFIER && (token->symbol ? token->symbol->kind == SYMBOL_OBJECT : token == end - 1);
    return is_variable && !token_among(token - 1, "__auto_type auto") ? token : nullptr;
}

/* Writes a constant that says whether the call at `name` is cast or assigned to the type of cbc__shape. */
static void emit_is_kept_as_shape(Rewriter *rewriter, const Token *name) {
    const Token *end = name - 1, *first = nullptr;
    if (token_is(end, ")") && token_is(end - 1, "*"))
        first = end + end->span + 1;
    else if (token_is(end, "="))
        first = lvalue_start(end);
    /* A star before the name may be a declarator's or an indirection. */
    for (int stars = 0; first && stars <= token_is(first - 1, "*"); stars++) {
        emit_text(name, "__builtin_types_compatible_p(__typeof__(*cbc__shape) *%s, __typeof__(", stars ? "*" : "");
        rewrite_range(rewriter, first, end);
        emit_text(name, ")) ||");
    }
    emit_text(name, "0");
}

/* Tells the machine what type a block is for, so that it knows the block's padding and can print it. The sizeof alone
 * does not show that: a block of that size may be used for bytes, which must all be kept. */
static const Token *typed_allocation(Rewriter *rewriter, const Token *name, const Token *size) {
    const Token *operand = after_stars(size + 1), *end = token_skip(name + 1);
    bool bracketed = token_is(size + 1, "(");
    emit_text(name, "cbc__typed(");
    emit_token(name);
    rewrite_range(rewriter, name + 1, end);
    Rewriter copy = *rewriter;
    copy.repeating = true;
    bool was_quiet = emit_quietly(true);
    emit_text(name, ", __extension__({ static __typeof__%s", bracketed ? "" : "(");
    rewrite_range(&copy, size + 1, bracketed ? token_skip(size + 1) : syntax_postfix_end(operand));
    emit_text(name, "%s *const cbc__shape = 0;", bracketed ? "" : ")");
    emit_is_kept_as_shape(&copy, name);
    emit_text(name, "? (const void *)&cbc__shape : 0; }))");
    emit_quietly(was_quiet);
    return end;
}

static const Token *before_parentheses(const Token *token) {
    while (token_is(--token, "("))
        continue;
    return token;
}

/* Clang leaves an access to a part of a local unreported, even if another thread has a pointer to the whole. It cannot
 * see through an integer. */
static bool must_disguise(const Rewriter *rewriter, const Token *name) {
    const Symbol *symbol = name->symbol;
    const Item *item = rewriter->item;
    if (!rewriter->options.check || !rewriter->options.clang || !symbol->in_frame || !item->body || name < item->body)
        return false;
    bool is_cast = token_is(name - 1, "&") && token_is(name - 2, ")") && token_is(name - 3, "*");
    return symbol->shape == SHAPE_ARRAY || (symbol->may_be_record && token_among(name + 1, ". [ )")) || is_cast ||
           token_among(before_parentheses(name), "__real__ __imag__ __real __imag");
}

/* Writes what stands for a name and perhaps for what follows it. Gives the next token to write. */
static const Token *name_use(Rewriter *rewriter, const Token *name) {
    const Item *item = rewriter->item;
    const Token *after = token_skip(name + 1);
    if (!item->generated || syntax_is_segment(item)) /* a property's start only stages its first segment */
        check_use(name);
    if (is_mark(name, "cbc__call")) {
        segment_call(rewriter, name + 2, after - 1, token_is(name - 2, "cbc__continue") ? "continue at" : "start");
        return after;
    }
    if (is_mark(name, "cbc__here")) {
        if (has_site(rewriter, name))
            emit_text(name, "(&cbc__site_%d_%td)", item->serial, name - item->first);
        else
            emit_text(name, "0");
        return after;
    }
    if (is_mark(name, "cbc_holds") && name[1].span == 2 && name[2].symbol) {
        emit_text(name, "(");
        emit_token(name + 2);
        emit_text(name, "%s)", name[2].symbol->shape == SHAPE_FUNCTION ? "()" : "");
        return after;
    }
    if (is_mark(name, "cbc_holds")) /* of what a macro made of a name */
        return name + 1;
    if (rewriter->options.check && item->body && name > item->body && element_size(name))
        return typed_allocation(rewriter, name, element_size(name));
    if (token_among(name, "_CbC_return _CbC_environment"))
        return caller_handle(rewriter, name);
    if (syntax_is_segment(item) && token_among(name, "__func__ __FUNCTION__ __PRETTY_FUNCTION__"))
        emit_text(name, "\"%s\"", item->head.symbol->name);
    else if (rewriter->options.check && name->symbol->is_thread_local)
        emit_text(name, "(*(__typeof__(%s) *)cbc__local(&%s))", name->symbol->name, name->symbol->name);
    else if (must_disguise(rewriter, name))
        emit_text(name, "(*(__typeof__(%s) *)(unsigned long)&%s)", name->symbol->name, name->symbol->name);
    else if (is_early(name))
        emit_text(name, "(void *)cbc__early_%s", name->symbol->name);
    else
        emit_token(name);
    return name + 1;
}

/* A variadic function saves every argument register in its frame, where the checker's leavings would become state. So
 * a call of the user's own gets enough zeros to fill them. */
#define FILLING ", 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0L, 0L, 0L, 0L, 0L, 0L, (void *)0"

static bool needs_filling(const Rewriter *rewriter, const Token *close) {
    const Item *item = rewriter->item;
    if (!rewriter->options.check || !item->body || close < item->body || !token_is(close, ")") || close->span >= -1)
        return false;
    const Symbol *callee = close[close->span - 1].symbol;
    const Token *list =
        callee && callee->shape == SHAPE_FUNCTION && callee->prototype ? callee->prototype->list : nullptr;
    return list && !list->system && token_is(list + list->span - 1, "...");
}

static const Token *plain_token(Rewriter *rewriter, const Token *token) {
    switch ((Role)token->role) {
    case ROLE_GOTO:
    case ROLE_INNER_GOTO: return goto_statement(rewriter, token);
    case ROLE_RETURN: emit_text(token, "return %s", rewrite_task_end(rewriter)); return token + 1;
    case ROLE_DROPPED: return token + 1;
    case ROLE_THREAD_LOCAL:
        if (!rewriter->options.check)
            break;
        if (!token_is(token - 1, "extern") && !token_is(token + 1, "extern"))
            emit_text(token, "__attribute__((__section__(\"cbc_locals\")))");
        return token + 1;
    case ROLE_LONE_RUN:
        if (!rewriter->settles)
            break;
        emit_text(token, "(cbc__settled(), cbc_run())");
        return token + 3;
    case ROLE_DISCARD:
        if (may_call_segment(rewriter, token))
            assert_callee(rewriter, token, syntax_postfix_end(token), false, "cannot call code segment",
                          " without goto");
        break;
    default: break;
    }
    if (token->symbol)
        return name_use(rewriter, token);
    if (needs_filling(rewriter, token))
        emit_text(token, FILLING);
    if (!token_is(token, "&") || !is_early(token + 1))
        emit_token(token);
    return token + 1;
}

static const Token *rewrite_token(Rewriter *rewriter, const Token *token) {
    Increment increment;
    if (!rewriter->options.check || !rewriter->options.clang || rewriter->repeating ||
        !increments_find(token, &increment))
        return plain_token(rewriter, token);
    Rewriter copy = *rewriter;
    copy.repeating = true;
    emit_text(token, "((void)");
    rewrite_range(&copy, increment.element, increment.element_end);
    emit_text(token, ",");
    rewrite_range(&copy, token, increment.end);
    emit_text(increment.end - 1, ")");
    return increment.end;
}

/* A statement expression of two statements yields a copy, whatever the type.
 * The comma drops _Atomic, which Clang mishandles there. */
static const Token *copied_value(Rewriter *rewriter, const Token *first) {
    emit_text(first, "__extension__({ (void)0; (void)0,");
    rewrite_range(rewriter, rewrite_token(rewriter, first), first->copy_end);
    emit_text(first->copy_end - 1, "; })");
    return first->copy_end;
}

void rewrite_range(Rewriter *rewriter, const Token *first, const Token *end) {
    for (const Token *token = first; token < end;) {
        if (token->directives && token != rewriter->item->first && !rewriter->repeating)
            emit_directives(token, token->directives);
        token =
            token->copy_end && !rewriter->repeating ? copied_value(rewriter, token) : rewrite_token(rewriter, token);
    }
}
