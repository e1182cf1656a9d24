#include "claim.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

static const char *at;
static Claim terms;

static bool take(const char *word) {
    at += strspn(at, " ");
    if (strncmp(at, word, strlen(word)) != 0)
        return false;
    at += strlen(word);
    return true;
}

static int add(TermKind kind, int left, int right) {
    ARRAY_PUSH(terms, (Term){kind, left, right});
    return (int)terms.count - 1;
}

static int truth(void) { return add(TERM_TRUE, 0, 0); }
static int negation(int term) { return add(TERM_NOT, term, 0); }
static int both(int left, int right) { return add(TERM_AND, left, right); }
static int implies(int left, int right) { return negation(both(left, negation(right))); }
static int until(int left, int right) { return add(TERM_UNTIL, left, right); }
static int release(int left, int right) { return negation(until(negation(left), negation(right))); }

static int formula(void);

/* binary = ("U" | "R" | "W" | "&&" | "||" | "->" | "<->") formula */
static int binary(int left) {
    if (take("U"))
        return until(left, formula());
    if (take("R"))
        return release(left, formula());
    if (take("&&"))
        return both(left, formula());
    if (take("||"))
        return implies(negation(left), formula());
    if (take("->"))
        return implies(left, formula());
    bool weak = take("W");
    if (!weak && !take("<->"))
        errx(2, "expected an operator at '%s'", at);
    int right = formula();
    return weak ? release(right, implies(negation(left), right)) : both(implies(left, right), implies(right, left));
}

/* formula = atom | ("~" | "X" | "<>" | "[]") formula | "(" formula binary ")" */
static int formula(void) {
    static const char *const atoms[] = {"a", "b", "c", "d(i)"};
    for (size_t i = 0; i < COUNT_OF(atoms); i++)
        if (take(atoms[i]))
            return add(TERM_ATOM, (int)i, 0);
    if (take("true"))
        return truth();
    if (take("false"))
        return negation(truth());
    if (take("~"))
        return negation(formula());
    if (take("X"))
        return add(TERM_NEXT, formula(), 0);
    if (take("<>"))
        return until(truth(), formula());
    if (take("[]"))
        return release(negation(truth()), formula());
    if (take("(")) {
        int whole = binary(formula());
        if (take(")"))
            return whole;
    }
    errx(2, "cannot read a formula at '%s'", at);
}

Claim claim_read(const char *text) {
    at = text;
    terms = (Claim){};
    formula();
    return terms;
}

typedef struct {
    const Word *word;
    size_t loop;
    bool *values; /* by term, then position */
} Valuation;

static size_t after(const Valuation *v, size_t position) {
    return position + 1 < v->word->count ? position + 1 : v->loop;
}

static bool *value(const Valuation *v, int term, size_t position) {
    return &v->values[(size_t)term * v->word->count + position];
}

static bool evaluate(const Valuation *v, Term term, size_t position) {
    switch (term.kind) {
    case TERM_TRUE: return true;
    case TERM_ATOM: return v->word->items[position] >> term.left & 1;
    case TERM_NOT: return !*value(v, term.left, position);
    case TERM_AND: return *value(v, term.left, position) && *value(v, term.right, position);
    case TERM_NEXT: return *value(v, term.left, after(v, position));
    case TERM_UNTIL: break;
    }
    for (size_t steps = 0; steps < v->word->count; steps++, position = after(v, position))
        if (*value(v, term.right, position) || !*value(v, term.left, position))
            return *value(v, term.right, position);
    return false;
}

bool claim_holds(const Claim *claim, const Word *word, size_t loop) {
    Valuation v = {word, loop, alloc_zeroed(claim->count * word->count, sizeof(bool))};
    for (int term = 0; term < (int)claim->count; term++)
        for (size_t position = 0; position < word->count; position++)
            *value(&v, term, position) = evaluate(&v, claim->items[term], position);
    bool holds = *value(&v, (int)claim->count - 1, 0);
    free(v.values);
    return holds;
}

static bool is_safety(const Term *all, int index, bool negated) {
    Term term = all[index];
    if (term.kind == TERM_TRUE || term.kind == TERM_ATOM)
        return true;
    if (term.kind == TERM_NOT || term.kind == TERM_NEXT)
        return is_safety(all, term.left, negated != (term.kind == TERM_NOT));
    return (term.kind == TERM_AND || negated) && is_safety(all, term.left, negated) &&
           is_safety(all, term.right, negated);
}

bool claim_is_safety(const Claim *claim) { return is_safety(claim->items, (int)claim->count - 1, false); }
