#include "ltl/premise.h"

#include <stdlib.h>

#include "cbc/translator/emit.h"
#include "ltl/budget.h"
#include "ltl/condition.h"

/* In which states a subformula is read. */
typedef enum { IN_FIRST, IN_EVERY, IN_SOME } Reading;

/* An &&, || or -> whose left side decides whether its right side is read. */
typedef struct Test {
    const Node *node;
    const struct Test *outer;
} Test;

typedef struct {
    FILE *out;
    const Formula *formula;
    Expression expanded, written;
    int count;
} Writer;

static size_t count_arrows(const Token *first, const Token *end) {
    size_t count = 0;
    for (; first < end; first++)
        count += token_is(first, "->");
    return count;
}

/* The left side as the user wrote it, if macros added no arrow and so its own can be found by counting. */
static char *premise_text(const Writer *writer, const Node *implication) {
    Expression expanded = writer->expanded, written = writer->written;
    if (count_arrows(expanded.first, expanded.end) != count_arrows(written.first, written.end))
        return token_spelling(implication->first, implication->at);
    const Token *arrow = written.first;
    for (size_t before = count_arrows(expanded.first, implication->at); !token_is(arrow, "->") || before--;)
        arrow++;
    const Token *first = arrow;
    while (first > written.first && !token_among(first - 1, "( , ->"))
        first += first[-1].span < 0 ? first[-1].span - 1 : -1;
    return token_spelling(token_is(first, "forall") ? token_skip(first + 1) : first, arrow);
}

static void write_tests(const Writer *writer, const Test *test) {
    if (!test)
        return;
    write_tests(writer, test->outer);
    long start = ftell(writer->out);
    fputs(test->node->kind == NODE_OR ? "!" : "", writer->out);
    condition_write(writer->out, writer->formula, test->node->left);
    fputs(" && ", writer->out);
    budget_spend(10 * (size_t)(ftell(writer->out) - start));
}

static void write_premise(Writer *writer, const Node *implication, const Test *tests) {
    char *text = premise_text(writer, implication), *quoted = emit_quoted(text);
    fprintf(writer->out, "cbc__cover(cbc__here(CBC__PREMISE, %s), ", quoted);
    write_tests(writer, tests);
    fputs("!!", writer->out);
    condition_write(writer->out, writer->formula, implication->left);
    fputs("); ", writer->out);
    writer->count++;
    free(quoted);
    free(text);
}

static void visit(Writer *writer, const Node *node, Reading reading, const Test *tests) {
    if (!node || !node->left)
        return;
    if (node->kind == NODE_ALWAYS || node->kind == NODE_EVENTUALLY)
        reading = tests || reading == IN_SOME ? IN_SOME : IN_EVERY;
    else if (node->kind >= NODE_NEXT && node->kind <= NODE_RELEASE)
        reading = IN_SOME;
    visit(writer, node->left, reading, tests);
    bool is_test = node->kind >= NODE_AND && node->kind <= NODE_IMPLIES && !node->left->temporal;
    if (is_test && node->kind == NODE_IMPLIES) {
        bool may_fault = condition_may_fault(writer->formula, node->left);
        if (!may_fault || reading == IN_EVERY)
            write_premise(writer, node, may_fault ? tests : nullptr);
    }
    visit(writer, node->right, reading, is_test ? &(Test){node, tests} : tests);
}

int premise_write_all(FILE *out, const Formula *formula, Expression tokens, const Token *text) {
    char *source = token_unquoted(text);
    Token *written = token_lex(source, text->file, text->line);
    Writer writer = {out, formula, tokens, {written, token_end(written)}, 0};
    visit(&writer, formula->root, IN_FIRST, nullptr);
    free(written);
    free(source);
    return writer.count;
}
