#include "cbc/translator/segment.h"

#include "cbc/translator/emit.h"

enum { MAX_TAIL_PARAMETERS = 6 };

#define SCALAR_WORDS "char short int long signed unsigned float double _Bool bool void const *"

const Item *segment_named(const Token *token) {
    const Item *definition = token->symbol ? token->symbol->definition : nullptr;
    return definition && syntax_is_segment(definition) ? definition : nullptr;
}

bool segment_declarable(const Item *segment, const Item *before) {
    const Token *first = segment->head.list, *end = token_skip(first);
    bool has_array = syntax_mentions(first, end, "["); /* whose elements must be complete, not merely declared */
    for (const Token *token = first; token < end && before->serial < segment->serial; token++)
        if (token->symbol && token->symbol->declared && (has_array || token->symbol->declared >= before->serial))
            return false;
    return true;
}

static int count_of(const Item *segment) { return (int)segment->head.parameters.count; }

static const char *parameter_name(const Item *segment, int index) {
    const Symbol *symbol = segment->head.parameters.items[index].symbol;
    return symbol ? symbol->name : alloc_printf("cbc__unnamed_%d", index + 1);
}

/* The names of the parameters, with commas between them and the prefix before each. */
static void emit_arguments(const Item *segment, const char *prefix) {
    for (int i = 0; i < count_of(segment); i++)
        emit_text(segment->head.name, "%s%s%s", i ? ", " : "", prefix, parameter_name(segment, i));
}

/* The list of parameters, in which each has a name and an address. */
static void emit_parameters(const Item *segment) {
    const Token *open = segment->head.list;
    emit_text(open, count_of(segment) ? "(" : "(void");
    for (int i = 0; i < count_of(segment); i++) {
        const Declarator *parameter = &segment->head.parameters.items[i];
        if (i)
            emit_text(parameter->first, ",");
        for (const Token *token = parameter->first; token <= parameter->end; token++) {
            if (token == parameter->name && !parameter->symbol)
                emit_text(token, "%s", parameter_name(segment, i));
            if (token < parameter->end && !token_is(token, "register"))
                emit_token(token);
        }
    }
    emit_text(open + open->span, ")");
}

static void emit_head(const Item *segment, const char *specifiers, const char *prefix) {
    emit_text(segment->head.name, "%s cbc__jump %s%s", specifiers, prefix, segment->head.symbol->name);
    emit_parameters(segment);
}

/* An attribute that is about the symbol goes to the stub, and any other to the body, unless it is false of both. */
static void emit_attributes(const Item *segment, bool for_stub) {
    for (const Token *token = segment->first; token < segment->body;) {
        const Token *end = syntax_attribute_end(token);
        if (end == token) {
            token = token_skip(token);
            continue;
        }
        bool dropped = token_is(token, "[") || syntax_mentions(token, end, "always_inline __always_inline__");
        bool of_symbol = syntax_mentions(token, end, "weak __weak__ visibility __visibility__");
        for (; token < end; token++)
            if (!dropped && of_symbol == for_stub && token->role != ROLE_DROPPED)
                emit_token(token);
    }
}

static const char *linkage(const Item *segment) { return segment->head.symbol->is_static ? "static" : ""; }

void segment_announce(const Rewriter *rewriter, const Item *segment) {
    if (segment->head.symbol->announced)
        return;
    segment->head.symbol->announced = true;
    bool was_quiet = emit_quietly(true);
    emit_attributes(segment, true);
    emit_head(segment, linkage(segment), "");
    emit_text(segment->head.name, ";");
    if (!rewriter->options.check) {
        emit_head(segment, "static __inline__ __attribute__((__unused__))", "cbc__goto_");
        emit_text(segment->head.name, ";");
    }
    emit_quietly(was_quiet);
}

void segment_alias(const Item *segment) {
    Symbol *symbol = segment->head.symbol;
    if (!symbol->aliased)
        emit_text(segment->head.name, "static void cbc__early_%s(void) __attribute__((__alias__(\"%s\")));",
                  symbol->name, symbol->name);
    symbol->aliased = true;
}

bool segment_needs_alias(const Symbol *symbol) { return symbol->aliased && !symbol->announced; }

/* Declares a parameter's type as a typedef. An outermost array becomes a pointer here, since a typedef cannot have the
 * bounds that a parameter can, and a type that depends on a value is kept as a plain pointer. */
static void emit_parameter_type(const Item *segment, int index) {
    const Declarator *parameter = &segment->head.parameters.items[index];
    const char *name = segment->head.symbol->name;
    if (parameter->variable) {
        emit_text(parameter->first, "typedef void *cbc__type_%s_%d;", name, index + 1);
        return;
    }
    bool decays = parameter->shape == SHAPE_ARRAY && parameter->layers;
    bool bound_due = false;
    emit_text(parameter->first, "typedef");
    for (const Token *token = parameter->first; token <= parameter->end; token++) {
        if (token == parameter->name) {
            emit_text(token, "(%scbc__type_%s_%d)", decays ? "*" : "", name, index + 1);
            bound_due = decays;
        }
        if (token == parameter->end || (token == parameter->name && parameter->symbol) || token_is(token, "register"))
            continue;
        if (token_is(token, "[") && (bound_due || token_is(token + 1, "["))) {
            bound_due &= token_is(token + 1, "[");
            token += token->span;
        } else if (token->symbol && token->symbol->parameter) {
            emit_text(token, "(*(cbc__type_%s_%d *)0)", name, token->symbol->parameter);
        } else {
            emit_token(token);
        }
    }
    emit_text(parameter->first, ";");
}

static void emit_argument_struct(const Rewriter *rewriter, const Item *segment) {
    const Token *at = segment->head.name;
    const char *name = segment->head.symbol->name;
    for (int i = 0; i < count_of(segment); i++)
        emit_parameter_type(segment, i);
    emit_text(at, "struct cbc__arguments_%s {", name);
    for (int i = 0; i < count_of(segment); i++) /* the comma drops qualifiers, and makes arrays and functions decay */
        emit_text(at, "__typeof__(((void)0, *(cbc__type_%s_%d *)0)) %s;", name, i + 1, parameter_name(segment, i));
    emit_text(at, "};");
    if (rewriter->options.check)
        emit_text(at,
                  "static struct cbc__arguments_%s *const cbc__shape_%s __attribute__((__used__)) = 0;"
                  "_Static_assert(__alignof__(struct cbc__arguments_%s) <= 64, "
                  "\"cannot check code segment %s: a parameter is aligned to more than 64 bytes\");",
                  name, name, name, name);
    else
        emit_text(at, "static struct cbc__arguments_%s cbc__staged_%s[2];", name, name);
}

static void emit_enter(const Rewriter *rewriter, const Item *segment) {
    const Token *at = segment->head.name;
    const char *name = segment->head.symbol->name;
    emit_text(at, "static %s cbc__jump cbc__enter_%s(const void *cbc__given) { return cbc__body_%s(",
              rewriter->options.check ? "__attribute__((__no_instrument_function__, __no_sanitize_thread__))" : "",
              name, name);
    emit_arguments(segment, alloc_printf("((struct cbc__arguments_%s *)cbc__given)->", name));
    emit_text(at, "); }");
}

static void emit_descriptor(const Rewriter *rewriter, const Item *segment) {
    const Token *at = segment->head.name;
    const char *name = segment->head.symbol->name;
    emit_text(at, "static cbc__segment cbc__segment_%s %s = {.enter = cbc__enter_%s, .stub = (void (*)(void))%s,", name,
              rewrite_section(rewriter, "cbc_segments"), name, name);
    emit_text(at, ".name = \"%s\", .file = %s, .line = %d, .generated = %d,", name, emit_quoted(at->file), at->line,
              segment->generated);
    if (count_of(segment))
        emit_text(at, ".size = sizeof(struct cbc__arguments_%s), %s_%s", name,
                  rewriter->options.check ? ".shape = &cbc__shape" : ".notes = cbc__staged", name);
    emit_text(at, "};");
}

/* Copies, because a struct with a const member cannot be assigned. */
static void emit_staging(const Item *segment, int slot) {
    for (int i = 0; i < count_of(segment); i++) {
        const char *name = parameter_name(segment, i);
        const char *member = alloc_printf("cbc__staged_%s[%d].%s", segment->head.symbol->name, slot, name);
        emit_text(segment->head.name, "__builtin_memcpy((void *)&%s, (void *)&%s, sizeof %s);", member, name, member);
    }
}

static void emit_stub(const Rewriter *rewriter, const Item *segment) {
    const Token *at = segment->head.name;
    const char *name = segment->head.symbol->name;
    emit_head(segment, linkage(segment), "");
    emit_text(at, "{");
    if (!rewriter->options.check) {
        emit_staging(segment, 0);
        emit_text(at, "return (cbc__jump){&cbc__segment_%s}; }", name);
    } else if (count_of(segment)) {
        emit_text(at, "struct cbc__arguments_%s cbc__given = {", name);
        emit_arguments(segment, "");
        emit_text(at, "}; return cbc__stage(&cbc__segment_%s, &cbc__given); }", name);
    } else {
        emit_text(at, "return cbc__stage(&cbc__segment_%s, 0); }", name);
    }
}

static void emit_goto(const Rewriter *rewriter, const Item *segment) {
    const Token *at = segment->head.name;
    const char *name = segment->head.symbol->name;
    emit_head(segment, "static __inline__", "cbc__goto_");
    emit_text(at, "{ if (__builtin_expect((unsigned long)__builtin_dwarf_cfa() <= cbc__floor, 0)) {");
    emit_staging(segment, 0);
    emit_text(at, "return (cbc__jump){&cbc__segment_%s}; }", name);
    if (!segment->quiet) {
        emit_staging(segment, 1);
        emit_text(at, "cbc__reached = &cbc__segment_%s;", name);
    }
    bool tail = rewriter->musttail && segment->quiet && segment_takes_tail_call(segment, segment);
    emit_text(at, "%s return cbc__body_%s(", tail ? "__attribute__((__musttail__))" : "", name);
    emit_arguments(segment, "");
    emit_text(at, "); }");
}

void segment_open(Rewriter *rewriter) {
    const Item *segment = rewriter->item;
    bool was_quiet = emit_quietly(true);
    if (count_of(segment))
        emit_argument_struct(rewriter, segment);
    emit_attributes(segment, false);
    emit_head(segment, rewriter->options.check ? "static __attribute__((__no_instrument_function__))" : "static",
              "cbc__body_");
    emit_text(segment->head.name, ";");
    emit_enter(rewriter, segment);
    emit_descriptor(rewriter, segment);
    emit_stub(rewriter, segment);
    if (!rewriter->options.check)
        emit_goto(rewriter, segment);
    emit_quietly(was_quiet);
    emit_head(segment, "static", "cbc__body_");
}

/* The next token of a parameter's type. */
static const Token *past_name(const Declarator *parameter, const Token *token) {
    return token + (parameter->symbol && token == parameter->name);
}

static bool same_scalar(const Declarator *one, const Declarator *other) {
    const Token *a = one->first, *b = other->first;
    for (; a < one->end && b < other->end; a = past_name(one, a + 1), b = past_name(other, b + 1)) {
        bool is_pointee = one->layers && a->symbol && !a->symbol->local;
        if (!token_equal(a, b) ||
            !(is_pointee || token_among(a, SCALAR_WORDS) || (one->layers && token_is(a, "struct"))))
            return false;
    }
    bool long_double = syntax_mentions(one->first, one->end, "long") && syntax_mentions(one->first, one->end, "double");
    return a >= one->end && b >= other->end && !long_double;
}

bool segment_takes_tail_call(const Item *from, const Item *to) {
    if (count_of(from) != count_of(to) || count_of(from) > MAX_TAIL_PARAMETERS)
        return false;
    for (int i = 0; i < count_of(from); i++)
        if (!same_scalar(&from->head.parameters.items[i], &to->head.parameters.items[i]))
            return false;
    return true;
}
