/* The order of the output. An item stays where it is, after the prototypes of the segments that it names. If one of
 * those mentions a type that is declared later, a function moves to the end of the file, and an initialiser uses the
 * segment's alias. Formulas come last, so that they can speak of anything in the file. */
#include "cbc/translator/translate.h"

#include "cbc/translator/copies.h"
#include "cbc/translator/diagnostic.h"
#include "cbc/translator/emit.h"
#include "cbc/translator/function.h"
#include "cbc/translator/hazard.h"
#include "cbc/translator/scope.h"
#include "cbc/translator/segment.h"
#include "ltl/ltl.h"

static void translate_generated(const Rewriter *file, const char *text, const Token *origin);

static Rewriter rewriter_for(const Rewriter *file, const Item *item) {
    Rewriter rewriter = *file;
    rewriter.item = item;
    return rewriter;
}

static void review(const Rewriter *file, Items items) {
    ARRAY_EACH(item, items) {
        if (file->options.check) {
            hazard_review(*item);
            copies_mark(*item);
        } else {
            function_review(*item);
        }
    }
}

static bool must_wait(const Item *item) {
    for (const Token *token = item->body; token && token < item->end; token++) {
        const Item *segment = segment_named(token);
        if (segment && !token->symbol->announced && !segment_declarable(segment, item))
            return true;
    }
    return false;
}

static void announce_segments(const Rewriter *file, const Item *item) {
    if (syntax_is_segment(item))
        segment_announce(file, item);
    for (const Token *token = item->first; token < item->end; token++) {
        const Item *segment = segment_named(token);
        if (!segment || token->symbol->announced)
            continue;
        if (item->body || segment_declarable(segment, item))
            segment_announce(file, segment);
        else if (token->symbol->declared >= item->serial)
            segment_alias(segment);
    }
}

static void translate_item(const Rewriter *file, const Item *item) {
    Rewriter rewriter = rewriter_for(file, item);
    announce_segments(file, item);
    rewrite_sites(&rewriter);
    if (function_takes_caller(item))
        translate_generated(file, function_prepare_return(item), item->head.name);
    if (item->body)
        function_define(&rewriter);
    else
        rewrite_range(&rewriter, item->first, item->end);
}

/* Translates a text as if it all stood on the origin's line. */
static void translate_generated(const Rewriter *file, const char *text, const Token *origin) {
    Token *tokens = token_lex(text, origin->file, origin->line);
    for (Token *token = tokens; token->kind != TOKEN_END; token++) {
        token->line = origin->line;
        token->included_at = origin->included_at;
        token->system = true;
    }
    Items items = {};
    syntax_parse(tokens, &items);
    ARRAY_EACH(item, items)
        (*item)->generated = true;
    review(file, items);
    ARRAY_EACH(item, items)
        translate_item(file, *item);
}

/* formula = "cbc__ltl" "(" name "," text "," tokens ")" */
static void translate_formula(const Rewriter *file, const Token *mark, int serial) {
    const Token *open = mark + 1;
    if (open->span < 5 || open[1].kind != TOKEN_STRING || open[3].kind != TOKEN_STRING)
        diagnostic_error(mark, "expected a name and a formula in cbc_ltl");
    const Token *first = open + 5, *end = open + open->span;
    if (file->options.check)
        translate_generated(file, ltl_compile(open + 1, open + 3, first, end, serial), mark);
    else
        ltl_validate(open + 1, first, end);
}

static bool is_formula(const Item *item) { return token_is(item->first, "cbc__ltl"); }

/* Writes the item, or what must stand in its place if it has to wait for the end of the file. */
static bool translate_in_place(const Rewriter *file, const Item *item) {
    if (item->first->directives)
        emit_directives(item->first, item->first->directives);
    if (is_formula(item))
        return false;
    if (!must_wait(item)) {
        translate_item(file, item);
        return true;
    }
    Rewriter rewriter = rewriter_for(file, item);
    if (syntax_is_segment(item))
        segment_announce(file, item);
    else
        function_declare(&rewriter);
    return false;
}

void translate(const char *preprocessed_text, TranslateOptions options, FILE *out) {
    Token *tokens = token_lex(preprocessed_text, "<input>", 1);
    Items items = {}, waiting = {};
    syntax_parse(tokens, &items);
    const Token *end = items.count ? items.items[items.count - 1]->end : tokens;
    Rewriter file = {
        .options = options,
        .has_segments = syntax_mentions(tokens, end, "__code"),
        .musttail = scope_find(token_lex("CBC__MUSTTAIL", "", 1))->kind == SYMBOL_CONSTANT,
    };
    review(&file, items);
    emit_begin(preprocessed_text, out);
    /* The comments that would excuse a fall through did not survive preprocessing. */
    emit_directives(tokens, "#pragma GCC diagnostic ignored \"-Wimplicit-fallthrough\"\n");
    ARRAY_EACH(item, items) {
        if (!translate_in_place(&file, *item))
            ARRAY_PUSH(waiting, *item);
    }
    ARRAY_EACH(item, waiting) {
        if (!is_formula(*item))
            translate_item(&file, *item);
    }
    int formulas = 0;
    ARRAY_EACH(item, waiting) {
        if (is_formula(*item))
            translate_formula(&file, (*item)->first, formulas++);
    }
    if (end->directives)
        emit_directives(end, end->directives);
    emit_end();
}
