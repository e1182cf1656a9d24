#include "ltl/formula.h"

#include "cbc/translator/diagnostic.h"
#include "ltl/atom.h"

/* Far above real formulas. They bound all recursion over a formula, and the search for equal atoms. */
enum { MAX_DEPTH = 500, MAX_NODES = 5000 };

typedef struct {
    const Token *next, *end; /* `end` closes the innermost parenthesis, or the formula */
    int depth, node_count;
    Formula formula;
} Parser;

typedef const Node *Rule(Parser *parser);
static Rule equivalence, implication, until, prefixed;

static bool sees(const Parser *parser, int ahead, const char *words) {
    return parser->end - parser->next > ahead && token_among(parser->next + ahead, words);
}

static bool take(Parser *parser, const char *words) {
    bool seen = sees(parser, 0, words);
    parser->next += seen;
    return seen;
}

static bool take_pair(Parser *parser, const char *first, const char *second) {
    return sees(parser, 1, second) && take(parser, first) && take(parser, second);
}

static Node *make(Parser *parser, NodeKind kind, const Token *at, const Node *left, const Node *right) {
    if (++parser->node_count > MAX_NODES)
        diagnostic_error(at, "the formula has more than %d operators and atoms", MAX_NODES);
    Node *node = alloc_zeroed(1, sizeof *node);
    *node = (Node){.kind = kind, .at = at, .left = left, .right = right};
    node->temporal =
        (kind >= NODE_ALWAYS && kind <= NODE_RELEASE) || (left && left->temporal) || (right && right->temporal);
    return node;
}

static const Node *nested(Parser *parser, Rule *rule) {
    if (++parser->depth > MAX_DEPTH)
        diagnostic_error(parser->next, "the formula is nested more than %d deep", MAX_DEPTH);
    const Node *node = rule(parser);
    parser->depth--;
    return node;
}

static bool same_tokens(Expression a, Expression b) {
    if (a.end - a.first != b.end - b.first)
        return false;
    while (a.first < a.end && token_equal(a.first, b.first))
        a.first++, b.first++;
    return a.first == a.end;
}

static const Node *make_atom(Parser *parser, Expression expression) {
    const Token *first = expression.first;
    if (first + 1 == expression.end && token_among(first, "true 1 false 0"))
        return make(parser, token_among(first, "true 1") ? NODE_TRUE : NODE_FALSE, first, nullptr, nullptr);
    Formula *formula = &parser->formula;
    Node *node = make(parser, NODE_ATOM, first, nullptr, nullptr);
    while (node->atom < formula->atoms.count && !same_tokens(formula->atoms.items[node->atom], expression))
        node->atom++;
    if (node->atom == formula->atoms.count)
        ARRAY_PUSH(formula->atoms, expression);
    return node;
}

/* Parses all that is left before `end`. */
static const Node *whole(Parser *parser) {
    const Node *node = equivalence(parser);
    const Token *rest = parser->next;
    if (sees(parser, 0, "= += -= *= /= %= &= |= ^= <<= >>= ++ --"))
        diagnostic_error(rest, "a formula cannot change a variable with '%s'", token_text(rest));
    if (sees(parser, 0, "? ,"))
        diagnostic_error(rest, "a C expression with '%s' must be written in { }", token_text(rest));
    if (rest < parser->end)
        diagnostic_error(rest, "expected U, W, R, &&, ||, -> or <-> before '%s'", token_text(rest));
    return node;
}

/* primary = "{" C "}" | "(" equivalence ")" | atom */
static const Node *primary(Parser *parser) {
    const Token *first = parser->next, *end = parser->end;
    if (first == end)
        diagnostic_error(first, "expected a formula after '%s'", token_text(first - 1));
    if (token_is(first, "forall") && sees(parser, 1, "("))
        diagnostic_error(first, "forall may only be the outermost operator of a formula");
    if (token_among(first, "U W R") && !atom_continues(first + 1, end))
        diagnostic_error(first, "expected a formula before '%s'", token_text(first));
    if (token_is(first, "{")) {
        if (first->span == 1)
            diagnostic_error(first, "expected a C expression in { }");
        parser->next = token_skip(first);
        return make_atom(parser, (Expression){first + 1, first + first->span});
    }
    if (token_is(first, "(") && !atom_opens_with(first, end)) {
        parser->next = first + 1;
        parser->end = first + first->span;
        const Node *node = nested(parser, whole);
        parser->next++;
        parser->end = end;
        return node;
    }
    parser->next = atom_end(first, end);
    return make_atom(parser, (Expression){first, parser->next});
}

/* A letter is a variable where C goes on after it in a way that no formula can start. */
static bool take_letter(Parser *parser, const char *letter) {
    bool is_variable =
        sees(parser, 0, letter) && atom_continues(parser->next + 1, parser->end) && !sees(parser, 1, "- + * &");
    return !is_variable && take(parser, letter);
}

/* prefixed = ("~" | "!" | "[]" | "G" | "<>" | "F" | "X") prefixed | primary */
static const Node *prefixed(Parser *parser) {
    const Token *at = parser->next;
    NodeKind kind;
    if (take(parser, "~ !"))
        kind = NODE_NOT;
    else if (take_pair(parser, "[", "]") || take_letter(parser, "G"))
        kind = NODE_ALWAYS;
    else if (take_pair(parser, "<", ">") || take_letter(parser, "F"))
        kind = NODE_EVENTUALLY;
    else if (take_letter(parser, "X"))
        kind = NODE_NEXT;
    else
        return primary(parser);
    return make(parser, kind, at, nested(parser, prefixed), nullptr);
}

/* until = prefixed [("U" | "W" | "R") until] */
static const Node *until(Parser *parser) {
    const Node *left = prefixed(parser);
    const Token *at = parser->next;
    if (!take(parser, "U W R"))
        return left;
    NodeKind kind = token_is(at, "U") ? NODE_UNTIL : token_is(at, "W") ? NODE_WEAK_UNTIL : NODE_RELEASE;
    return make(parser, kind, at, left, nested(parser, until));
}

/* conjunction = until {"&&" until} */
static const Node *conjunction(Parser *parser) {
    const Node *node = until(parser);
    for (const Token *at = parser->next; take(parser, "&&"); at = parser->next)
        node = make(parser, NODE_AND, at, node, until(parser));
    return node;
}

/* disjunction = conjunction {"||" conjunction} */
static const Node *disjunction(Parser *parser) {
    const Node *node = conjunction(parser);
    for (const Token *at = parser->next; take(parser, "||"); at = parser->next)
        node = make(parser, NODE_OR, at, node, conjunction(parser));
    return node;
}

/* implication = disjunction ["->" implication] */
static const Node *implication(Parser *parser) {
    const Token *first = parser->next;
    const Node *left = disjunction(parser);
    const Token *at = parser->next;
    if (!take(parser, "->"))
        return left;
    atom_refuse_ambiguous_arrow(at);
    Node *node = make(parser, NODE_IMPLIES, at, left, nested(parser, implication));
    node->first = first;
    return node;
}

/* equivalence = implication ["<->" equivalence] */
static const Node *equivalence(Parser *parser) {
    const Node *left = implication(parser);
    const Token *at = parser->next;
    return take_pair(parser, "<", "->") ? make(parser, NODE_IFF, at, left, nested(parser, equivalence)) : left;
}

/* quantifier = "forall" "(" NAME "<" C ")" */
static void quantifier(Parser *parser) {
    const Token *at = parser->next;
    if (!take_pair(parser, "forall", "("))
        return;
    const Token *open = at + 1, *close = open + open->span;
    if (open->span < 4 || open[1].kind != TOKEN_IDENTIFIER || !token_is(open + 2, "<"))
        diagnostic_error(open, "expected a variable and its bound, as in 'forall (i < N)'");
    for (const Token *token = open + 3; token < close; token = token_skip(token))
        if (token_among(token, "< > <= >= == != & ^ | && || ? , ="))
            diagnostic_error(token, "the bound of forall ends before '%s': put all of it in parentheses",
                             token_text(token));
    parser->formula.variable = open + 1;
    parser->formula.bound = (Expression){open + 3, close};
    parser->next = close + 1;
}

static void check_brackets(const Token *first, const Token *end) {
    for (const Token *token = first; token < end; token++)
        if (token_among(token, "( [ {") && (!token->span || token->span >= end - token))
            diagnostic_error(token, "this '%s' is never closed", token_text(token));
}

/* formula = [quantifier] equivalence */
Formula formula_parse(const Token *first, const Token *end) {
    if (first >= end)
        diagnostic_error(end, "the formula is empty");
    check_brackets(first, end);
    Parser parser = {.next = first, .end = end};
    quantifier(&parser);
    parser.formula.root = whole(&parser);
    return parser.formula;
}

bool formula_has(const Node *node, NodeKind kind) {
    return node && (node->kind == kind || formula_has(node->left, kind) || formula_has(node->right, kind));
}
