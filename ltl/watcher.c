#include "ltl/watcher.h"

#include <stdlib.h>

#include "ltl/budget.h"
#include "ltl/condition.h"
#include "ltl/guard.h"

typedef struct {
    FILE *out;
    const Negation *negation;
    WatcherStyle style;
    const char *argument;
    Bdd known; /* at this point of the segment */
} Writer;

static void write_variable(FILE *out, const Negation *negation, uint32_t variable) {
    condition_write(out, negation->formula, negation->conditions.items[variable]);
}

static void write_guard(const Writer *writer, const char *before, Bdd guard, Binding binding, const char *after) {
    static const Notation c = {{"0", "1"}, " && ", " || ", write_variable};
    fputs(before, writer->out);
    guard_write(writer->out, writer->negation, &c, bdd_given(guard, writer->known), binding);
    fputs(after, writer->out);
}

static bool is_certain(const Writer *writer, Bdd guard) { return bdd_implies(writer->known, guard); }

static void write_jump(const Writer *writer, const Arc *arc, int indent) {
    if (arc->pending == ACCEPTING)
        fprintf(writer->out, "%*scbc_accept();\n", indent, "");
    fprintf(writer->out, "%*sgoto %s%u(%s);\n", indent, "", writer->style.prefix, arc->to, writer->argument);
}

/* Ends the head of an if. */
static void write_branch(const Writer *writer, const Arc *arc) {
    fputs(arc->pending == ACCEPTING ? ") {\n" : ")\n", writer->out);
    write_jump(writer, arc, 8);
    fputs(arc->pending == ACCEPTING ? "    }\n" : "", writer->out);
}

static void write_refutation(Writer *writer, Bdd bad) {
    if (writer->style.readable)
        write_guard(writer, "    assert(", bdd_not(bad), IN_DISJUNCTION, ");\n");
    else
        write_guard(writer, "    if (", bad, IN_DISJUNCTION, ") cbc__refute();\n");
    writer->known = bdd_not(bad);
}

static void write_lone_edge(Writer *writer, const Arc *arc) {
    if (is_certain(writer, arc->guard)) {
        write_jump(writer, arc, 4);
    } else {
        write_guard(writer, "    if (", arc->guard, IN_DISJUNCTION, "");
        write_branch(writer, arc);
    }
    writer->known = bdd_minus(writer->known, arc->guard);
}

/* An edge that may be taken in place of one that is certain to be enabled. */
static void write_option(const Writer *writer, const Arc *option, const Arc *certain) {
    fputs("    if (", writer->out);
    if (!is_certain(writer, option->guard))
        write_guard(writer, "", option->guard, IN_CONJUNCTION, " && ");
    fputs("cbc_choose(2)", writer->out);
    write_branch(writer, option);
    write_jump(writer, certain, 4);
}

static void write_choice(const Writer *writer, Arcs arcs) {
    FILE *out = writer->out;
    fprintf(out, "    int cbc_enabled[%zu], cbc_count = 0;\n", arcs.count);
    Bdd any = BDD_FALSE;
    for (size_t i = 0; i < arcs.count; i++) {
        any = bdd_or(any, arcs.items[i].guard);
        if (!is_certain(writer, arcs.items[i].guard))
            write_guard(writer, "    if (", arcs.items[i].guard, IN_DISJUNCTION, ")\n    ");
        fprintf(out, "    cbc_enabled[cbc_count++] = %zu;\n", i);
    }
    if (!is_certain(writer, any))
        fputs("    if (cbc_count == 0)\n        return;\n", out);
    fputs("    switch (cbc_enabled[cbc_count > 1 ? cbc_choose(cbc_count) : 0]) {\n", out);
    for (size_t i = 0; i < arcs.count; i++) {
        fprintf(out, "    case %zu:\n", i);
        write_jump(writer, &arcs.items[i], 8);
    }
    fputs("    }\n", out);
}

/* Where several of the edges are enabled. */
static Bdd contested(const Arcs *arcs) {
    Bdd any = BDD_FALSE, several = BDD_FALSE;
    ARRAY_EACH(arc, *arcs) {
        several = bdd_or(several, bdd_and(any, arc->guard));
        any = bdd_or(any, arc->guard);
    }
    return several;
}

static void write_edges(Writer *writer, const Arcs *arcs) {
    const Automaton *automaton = &writer->negation->automaton;
    ARRAY_EACH(arc, *arcs) {
        if (automaton_is_sink(automaton, arc->to))
            write_refutation(writer, arc->guard);
    }
    Bdd several = contested(arcs);
    Arcs rivals = {};
    ARRAY_EACH(arc, *arcs) {
        if (bdd_and(arc->guard, several) != BDD_FALSE)
            ARRAY_PUSH(rivals, *arc);
        else if (!automaton_is_sink(automaton, arc->to))
            write_lone_edge(writer, arc);
    }
    if (rivals.count == 2 && is_certain(writer, rivals.items[0].guard))
        write_option(writer, &rivals.items[1], &rivals.items[0]);
    else if (rivals.count == 2 && is_certain(writer, rivals.items[1].guard))
        write_option(writer, &rivals.items[0], &rivals.items[1]);
    else if (rivals.count)
        write_choice(writer, rivals);
    else if (writer->known != BDD_FALSE)
        fputs("    return;\n", writer->out);
    free(rivals.items);
}

void watcher_write(FILE *out, const Negation *negation, WatcherStyle style) {
    const Automaton *automaton = &negation->automaton;
    const Token *variable = negation->formula->variable;
    char *argument = variable ? token_text(variable) : alloc_zeroed(1, 1);
    for (uint32_t state = 0; state < automaton->count; state++) {
        if (state && automaton_is_sink(automaton, state))
            continue;
        Writer writer = {out, negation, style, argument, BDD_TRUE};
        fprintf(out, "\nstatic __code %s%u(%s%s) {\n", style.prefix, state, variable ? "int " : "void", argument);
        if (automaton->items[state].count)
            write_edges(&writer, &automaton->items[state]);
        else /* nothing violates the formula, which makes it an invariant like []true */
            write_jump(&writer, &(Arc){state, REJECTING, BDD_TRUE}, 4);
        fputs("}\n", out);
    }
    free(argument);
}

bool watcher_is_total(const Automaton *automaton) {
    bool *may_end = alloc_zeroed(automaton->count, sizeof *may_end);
    for (bool changed = true; changed && !may_end[0];) {
        changed = false;
        for (size_t state = automaton->count; state--;) {
            Bdd covered = BDD_FALSE;
            budget_spend(automaton->items[state].count);
            ARRAY_EACH(arc, automaton->items[state])
                covered = may_end[arc->to] ? covered : bdd_or(covered, arc->guard);
            if (covered != BDD_TRUE && !may_end[state])
                changed = may_end[state] = true;
        }
    }
    bool total = !may_end[0] || !automaton->items[0].count;
    free(may_end);
    return total;
}

bool watcher_is_invariant(const Automaton *automaton) {
    for (uint32_t state = 1; state < automaton->count; state++)
        if (!automaton_is_sink(automaton, state))
            return false;
    return automaton_is_finitary(automaton) && watcher_is_total(automaton);
}
