#include "ltl/unfold.h"

#include <stdlib.h>

#include "base/intern.h"
#include "ltl/budget.h"

/* One way to satisfy a term: what must hold now, and the terms that must hold in the next state. */
typedef struct {
    Bdd guard;
    BddSet next, pending;
} Move;

typedef ARRAY(Move) Moves;

/* What is known of each term, by its number. */
typedef struct {
    Moves moves;
    bool unfolded;
    BddSet duties; /* BDD_FALSE until it is known */
} Notes;

static bool is_easier(const Move *move, const Move *other) {
    return bdd_subset(move->pending, other->pending) && bdd_subset(move->next, other->next);
}

/* Keeps each move to the states in which no easier one is enabled. */
static void add_move(Moves *moves, Move move) {
    budget_spend(moves->count + 1);
    for (size_t i = 0; i < moves->count && move.guard != BDD_FALSE; i++)
        if (is_easier(&moves->items[i], &move))
            move.guard = bdd_minus(move.guard, moves->items[i].guard);
    if (move.guard == BDD_FALSE)
        return;
    size_t kept = 0;
    ARRAY_EACH(other, *moves) {
        if (other->next == move.next && other->pending == move.pending) {
            move.guard = bdd_or(move.guard, other->guard);
            continue;
        }
        if (is_easier(&move, other))
            other->guard = bdd_minus(other->guard, move.guard);
        if (other->guard != BDD_FALSE)
            moves->items[kept++] = *other;
    }
    moves->count = kept;
    ARRAY_PUSH(*moves, move);
}

/* Adds the ways to make both a move and one of several. */
static void add_joined(Moves *moves, Move move, Moves several) {
    ARRAY_EACH(other, several) {
        budget_spend(1);
        Bdd guard = bdd_and(move.guard, other->guard);
        if (guard != BDD_FALSE)
            add_move(moves, (Move){guard, bdd_and(move.next, other->next), bdd_and(move.pending, other->pending)});
    }
}

static void add_product(Moves *moves, Moves some, Moves others) {
    ARRAY_EACH(move, some)
        add_joined(moves, *move, others);
}

static Moves copy(Moves moves) {
    Moves result = {};
    budget_spend(moves.count);
    ARRAY_EACH(move, moves)
        ARRAY_PUSH(result, *move);
    return result;
}

/* A term as a set, with the operands that all its moves satisfy, so that []<>p and []<>p && <>p are one state. */
static BddSet duties_of(Notes *notes, Term term) {
    if (notes[term].duties != BDD_FALSE)
        return notes[term].duties;
    TermNode node = term_node(term);
    BddSet duties = term == TERM_TRUE       ? BDD_TRUE
                    : node.kind == TERM_AND ? duties_of(notes, node.left)
                                            : bdd_variable(term);
    if (node.kind == TERM_AND || node.kind == TERM_RELEASE || node.kind == TERM_STRONG_RELEASE)
        duties = bdd_and(duties, duties_of(notes, node.right));
    return notes[term].duties = duties;
}

/* The move that leaves a temporal term to the next state. */
static Move postponement(Notes *notes, Term term) {
    TermKind kind = term_node(term).kind;
    bool is_promise = kind == TERM_UNTIL || kind == TERM_STRONG_RELEASE;
    return (Move){BDD_TRUE, duties_of(notes, term), is_promise ? bdd_variable(term) : BDD_TRUE};
}

static Moves moves_of(Notes *notes, Term term) {
    if (notes[term].unfolded)
        return notes[term].moves;
    TermNode node = term_node(term);
    Moves moves = {};
    switch (node.kind) {
    case TERM_GUARD: add_move(&moves, (Move){node.left, BDD_TRUE, BDD_TRUE}); break;
    case TERM_NEXT: add_move(&moves, (Move){BDD_TRUE, duties_of(notes, node.right), BDD_TRUE}); break;
    case TERM_OR:
        moves = copy(moves_of(notes, node.left));
        add_joined(&moves, (Move){BDD_TRUE, BDD_TRUE, BDD_TRUE}, moves_of(notes, node.right));
        break;
    case TERM_UNTIL:
    case TERM_WEAK_UNTIL:
        moves = copy(moves_of(notes, node.right));
        add_joined(&moves, postponement(notes, term), moves_of(notes, node.left));
        break;
    case TERM_AND:
    case TERM_RELEASE:
    case TERM_STRONG_RELEASE: {
        Moves left = moves_of(notes, node.left), right = moves_of(notes, node.right);
        add_product(&moves, left, right);
        if (node.kind != TERM_AND)
            add_joined(&moves, postponement(notes, term), right);
        break;
    }
    }
    notes[term].unfolded = true;
    return notes[term].moves = moves;
}

/* The moves of a set of terms. `covered` gathers the terms that those moves satisfy. A term's number is above its
 * operands', so going from the end unfolds no operand twice. */
static Moves moves_of_all(Notes *notes, BddSet terms, BddSet *covered) {
    Moves product = {};
    if (terms == BDD_TRUE) {
        add_move(&product, (Move){BDD_TRUE, BDD_TRUE, BDD_TRUE});
        return product;
    }
    Term term = bdd_node(terms).variable;
    Moves rest = moves_of_all(notes, bdd_node(terms).high, covered);
    if (bdd_subset(bdd_variable(term), *covered))
        return rest;
    *covered = bdd_and(*covered, duties_of(notes, term));
    add_product(&product, rest, moves_of(notes, term));
    free(rest.items);
    return product;
}

Automaton unfold_term(Term term) {
    Notes *notes = alloc_zeroed(term_count() + 1, sizeof *notes);
    Automaton automaton = {};
    InternTable states = {};
    BddSet first = duties_of(notes, term);
    automaton_state_for(&automaton, &states, &first, sizeof first);
    for (uint32_t state = 0; state < automaton.count; state++) {
        BddSet covered = BDD_TRUE;
        Moves moves = moves_of_all(notes, *(const BddSet *)intern_bytes(&states, state + 1), &covered);
        ARRAY_EACH(move, moves) {
            uint32_t to = automaton_state_for(&automaton, &states, &move->next, sizeof move->next);
            ARRAY_PUSH(automaton.items[state], (Arc){to, move->pending, move->guard});
        }
        free(moves.items);
    }
    for (size_t i = 0; i <= term_count(); i++)
        free(notes[i].moves.items);
    free(notes);
    intern_free(&states);
    return automaton;
}
