#include "ltl/print.h"

#include <stdlib.h>

#include "ltl/guard.h"
#include "ltl/watcher.h"

#define PREFIX "property_"

void print_segments(FILE *out, const Formula *formula, const char *text) {
    Negation negation = negation_build(formula, true);
    fprintf(out, "// Property segments for: %s\n", text);
    fputs("// They follow the automaton of its negation: a failed assert, or cbc_accept() for ever, is a violation.\n"
          "// Paste them after <cbc.h> and the names that they read, and start them in main:\n//     ",
          out);
    if (formula->variable) {
        char *index = token_text(formula->variable), *bound = token_spelling(formula->bound.first, formula->bound.end);
        fprintf(out, "for (int %s = 0; %s < %s; %s++) cbc_watch(" PREFIX "0(%s));\n", index, index, bound, index,
                index);
        free(index);
        free(bound);
    } else {
        fputs("cbc_watch(" PREFIX "0());\n", out);
    }
    fputs("// cbc_holds(x) is x() for a function, and otherwise x.\n", out);
    watcher_write(out, &negation, (WatcherStyle){.prefix = PREFIX, .readable = true});
    negation_free(&negation);
}

/* Writes the inside of a quoted string. Graphviz would also read entities there. */
static void write_escaped(FILE *out, const char *text, bool for_dot) {
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            fputc('\\', out);
        fputc(*text, out);
        if (*text == '&' && for_dot)
            fputs("amp;", out);
    }
}

static Expression atom_of(const Negation *negation, uint32_t variable) {
    return negation->formula->atoms.items[negation->conditions.items[variable]->atom];
}

static void write_atom(FILE *out, Expression atom, bool for_dot) {
    char *text = token_spelling(atom.first, atom.end);
    write_escaped(out, text, for_dot);
    free(text);
}

static void write_number(FILE *out, const Negation *, uint32_t variable) { fprintf(out, "%u", variable); }

void print_hoa(FILE *out, const Formula *formula, const char *text) {
    static const Notation hoa = {{"f", "t"}, " & ", " | ", write_number};
    Negation negation = negation_build(formula, false);
    fputs("HOA: v1\nname: \"the negation of ", out);
    write_escaped(out, text, false);
    fprintf(out, "\"\nStates: %zu\nStart: 0\nAP: %zu", negation.automaton.count, negation.conditions.count);
    for (uint32_t variable = 0; variable < negation.conditions.count; variable++) {
        fputs(" \"", out);
        write_atom(out, atom_of(&negation, variable), false);
        fputs("\"", out);
    }
    fputs("\nacc-name: Buchi\nAcceptance: 1 Inf(0)\nproperties: trans-labels explicit-labels trans-acc\n--BODY--\n",
          out);
    for (size_t state = 0; state < negation.automaton.count; state++) {
        fprintf(out, "State: %zu\n", state);
        ARRAY_EACH(arc, negation.automaton.items[state]) {
            fputs("[", out);
            guard_write(out, &negation, &hoa, arc->guard, IN_DISJUNCTION);
            fprintf(out, "] %u%s\n", arc->to, arc->pending == ACCEPTING ? " {0}" : "");
        }
    }
    fputs("--END--\n", out);
    negation_free(&negation);
}

static void write_label(FILE *out, const Negation *negation, uint32_t variable) {
    Expression atom = atom_of(negation, variable);
    bool is_compound = atom.end - atom.first > 1;
    fputs(is_compound ? "(" : "", out);
    write_atom(out, atom, true);
    fputs(is_compound ? ")" : "", out);
}

void print_dot(FILE *out, const Formula *formula, const char *text) {
    static const Notation dot = {{"false", "true"}, " &amp;&amp; ", " || ", write_label};
    Negation negation = negation_build(formula, false);
    fputs("digraph negation {\n    label=\"the negation of ", out);
    write_escaped(out, text, true);
    fputs("\\nA run that takes double edges for ever violates the formula.\";\n"
          "    rankdir=LR;\n    node [shape=circle];\n    start [shape=point];\n    start -> 0;\n",
          out);
    for (size_t state = 0; state < negation.automaton.count; state++) {
        ARRAY_EACH(arc, negation.automaton.items[state]) {
            fprintf(out, "    %zu -> %u [label=\"", state, arc->to);
            guard_write(out, &negation, &dot, arc->guard, IN_DISJUNCTION);
            fprintf(out, "\"%s];\n", arc->pending == ACCEPTING ? ", color=\"black:invis:black\"" : "");
        }
    }
    fputs("}\n", out);
    negation_free(&negation);
}
