#include "closure.h"

#include <err.h>
#include <stdlib.h>

#include "base/intern.h"

/* What is true at a position. Bit 0 is the whole formula, and each later bit an until, or the operand of a next. */
typedef unsigned Guess;
typedef uint64_t Guesses; /* a set */
enum { MAX_GUESSES = 1 << FORMULA_DEBTS };
static const Guesses WHOLE_HOLDS = UINT64_C(0xAAAAAAAAAAAAAAAA);

/* What a letter and the guess for the next position imply. An until that waits for its right side is a debt. */
typedef struct {
    Guess guess;
    Debts debts;
} Implied;

typedef struct {
    Guess count;
    Implied implied[LETTERS][MAX_GUESSES];
} Closure;

static Implied imply(const Claim *claim, Letter letter, Guess next) {
    Implied now = {};
    bool values[claim->count] = {}, value = false;
    Guess bit = 1;
    for (size_t i = 0; i < claim->count; i++) {
        Term term = claim->items[i];
        switch (term.kind) {
        case TERM_TRUE: value = true; break;
        case TERM_ATOM: value = letter >> term.left & 1; break;
        case TERM_NOT: value = !values[term.left]; break;
        case TERM_AND: value = values[term.left] && values[term.right]; break;
        case TERM_NEXT:
            bit *= 2;
            value = next & bit;
            now.guess |= values[term.left] ? bit : 0;
            break;
        case TERM_UNTIL:
            bit *= 2;
            value = values[term.right] || (values[term.left] && next & bit);
            now.guess |= value ? bit : 0;
            now.debts.owes |= value ? bit : 0;
            now.debts.pays |= values[term.right] ? bit : 0;
            break;
        }
        values[i] = value;
    }
    now.guess |= value;
    return now;
}

static void build(Closure *closure, const Claim *claim) {
    closure->count = 2;
    ARRAY_EACH(term, *claim)
        if (term->kind == TERM_NEXT || term->kind == TERM_UNTIL)
            closure->count *= 2;
    if (closure->count > MAX_GUESSES)
        errx(2, "a formula has too many temporal operators");
    for (Letter letter = 0; letter < LETTERS; letter++)
        for (Guess next = 0; next < closure->count; next++)
            closure->implied[letter][next] = imply(claim, letter, next);
}

/* Adds an arc's copies to the product, whose nodes pair a state with a guess. */
static void multiply(Arcs *product, const Closure *closure, Arc arc, Letter letter) {
    for (Guess next = 0; next < closure->count; next++) {
        Implied now = closure->implied[letter][next];
        Debts debts = {arc.debts.owes | now.debts.owes, arc.debts.pays | now.debts.pays};
        ARRAY_PUSH(*product, (Arc){arc.source * closure->count + now.guess, arc.target * closure->count + next, debts});
    }
}

bool closure_violated(const Instance *instance, Assumption assumption) {
    Closure closure;
    build(&closure, &instance->claim);
    Arcs arcs = fairness_arcs(assumption), product = {};
    ARRAY_EACH(arc, arcs)
        multiply(&product, &closure, *arc, instance->letters.items[arc->source]);
    bool *possible = cycles_find(&product, graph.states.count * closure.count), violated = false;
    ARRAY_EACH(start, instance->starts)
        for (Guess guess = 0; guess < closure.count; guess += 2)
            violated |= possible[*start * closure.count + guess];
    free(possible);
    free(product.items);
    free(arcs.items);
    return violated;
}

/* The guesses that are right for some word. */
static Guesses satisfiable(const Closure *closure) {
    Arcs product = {};
    for (Letter letter = 0; letter < LETTERS; letter++)
        multiply(&product, closure, (Arc){}, letter);
    bool *possible = cycles_find(&product, closure->count);
    Guesses set = 0;
    for (Guess guess = 0; guess < closure->count; guess++)
        set |= (Guesses)possible[guess] << guess;
    free(possible);
    free(product.items);
    return set;
}

/* The guesses that can follow. One that outlasts as many repeats as there are guesses can go on for ever. */
static Guesses advance(const Closure *closure, Guesses set, Letter letter, bool repeats) {
    for (Guess round = 0; round < (repeats ? closure->count + 1 : 1); round++) {
        Guesses before = set;
        set = 0;
        for (Guess next = 0; next < closure->count; next++)
            set |= (before >> closure->implied[letter][next].guess & 1) << next;
    }
    return set;
}

bool closure_is_bad_prefix(const Claim *claim, const Word *word, bool last_repeats) {
    Closure closure;
    build(&closure, claim);
    Guesses set = WHOLE_HOLDS;
    for (size_t i = 0; i < word->count; i++)
        set = advance(&closure, set, word->items[i], last_repeats && i + 1 == word->count);
    return !(set & satisfiable(&closure));
}

typedef struct {
    size_t state;
    Guesses set;
} Prefix;

size_t closure_shortest_bad_prefix(const Instance *instance) {
    Closure closure;
    build(&closure, &instance->claim);
    Guesses hopeful = satisfiable(&closure);
    InternTable queue = {};
    ARRAY_EACH(start, instance->starts)
        intern(&queue, &(Prefix){*start, WHOLE_HOLDS}, sizeof(Prefix));
    size_t shortest = SIZE_MAX;
    for (size_t steps = 0, done = 0; shortest == SIZE_MAX && done < queue.strings.count; steps++) {
        for (size_t level_end = queue.strings.count; done < level_end; done++) {
            Prefix prefix = *(const Prefix *)intern_bytes(&queue, (uint32_t)done + 1);
            const State *state = &graph.states.items[prefix.state];
            Letter letter = instance->letters.items[prefix.state];
            Guesses set = hopeful & advance(&closure, prefix.set, letter, state->first_edge == state->end_edge);
            if (!set)
                shortest = steps;
            for (size_t edge = state->first_edge; edge < state->end_edge; edge++)
                intern(&queue, &(Prefix){graph.edges.items[edge].target, set}, sizeof(Prefix));
        }
    }
    intern_free(&queue);
    return shortest;
}
