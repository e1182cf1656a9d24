#include "explorer/dot.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "base/basics.h"
#include "base/json.h"
#include "report/phrases.h"

enum { MAX_LINE = 200 }; /* bytes; Graphviz limits the length of a string */

/* Adds a left-justified line to a label. Graphviz would take a backslash for an escape, and an & for an entity. */
[[gnu::format(printf, 2, 3)]] static void print_line(FILE *out, const char *format, ...) {
    char line[MAX_LINE + 2];
    va_list arguments;
    va_start(arguments, format);
    size_t whole = (size_t)vsnprintf(line, sizeof line, format, arguments), size = least(whole, MAX_LINE);
    va_end(arguments);
    while (size && size < whole && (line[size] & 0xc0) == 0x80)
        size--;
    bool is_utf8 = json_is_utf8(line, size);
    for (size_t i = 0; i < size; i++) {
        unsigned char c = (unsigned char)line[i];
        if (c == '"' || c == '\\')
            fprintf(out, "\\%c", c);
        else if (c == '&')
            fputs("&amp;", out);
        else if (c < ' ' || c == 0x7f || (c > 0x7f && !is_utf8))
            fprintf(out, "\\\\x%02x", c);
        else
            putc(c, out);
    }
    fputs(size < whole ? "...\\l" : "\\l", out);
}

static void print_state(FILE *out, size_t number, const GraphState *state) {
    fprintf(out, "  s%zu [label=\"", number);
    print_line(out, "state %zu", number);
    ARRAY_EACH(task, state->tasks)
        print_line(out, "task %d: %s(%s), %s", task->task, task->segment, task->arguments, task->status);
    ARRAY_EACH(value, state->values)
        print_line(out, "%s = %s", value->path, value->text);
    if (state->values_left_out)
        print_line(out, "... and %zu more", state->values_left_out);
    ARRAY_EACH(flaw, state->flaws)
        print_line(out, "VIOLATION %s%s%s: %s", fault_kind_name(flaw->fault.kind), flaw->property ? " " : "",
                   flaw->property ? flaw->property : "", report_describe(&flaw->fault));
    if (state->is_cut)
        print_line(out, "CUT: steps from here are left out");
    fprintf(out, "\"%s%s];\n", state->flaws.count ? ", color=red3, fillcolor=mistyrose, peripheries=2" : "",
            state->is_cut ? ", style=\"rounded,filled,dashed\"" : "");
}

static void print_edge(FILE *out, const GraphEdge *edge, bool is_on_run) {
    const Move *move = &edge->move;
    if (edge->from == GRAPH_START)
        fprintf(out, "  start -> s%d [label=\"", edge->to);
    else
        fprintf(out, "  s%d -> s%d [label=\"", edge->from, edge->to);
    if (move->actor == ACTOR_MAIN)
        print_line(out, "main");
    else
        print_line(out, "task %d: %s", move->actor, move->operation ? move->operation : move->segment);
    char *choices = phrase_choices(move);
    if (choices)
        print_line(out, "%s", choices);
    free(choices);
    fprintf(out, "\"%s%s];\n", move->actor == ACTOR_MAIN ? ", style=dashed" : "",
            is_on_run ? ", color=red3, penwidth=2.5" : "");
}

void dot_write(FILE *out, const StateGraph *graph) {
    fputs("digraph states {\n  label=\"", out);
    print_line(out, "%zu states, %zu transitions", graph->states.count, graph->transitions);
    if (graph->partial)
        print_line(out, "This graph is partial: %s", graph->partial);
    fputs("\";\n  labelloc=t;\n  fontname=Helvetica;\n"
          "  node [shape=box, style=\"rounded,filled\", fillcolor=white, fontname=Courier, fontsize=10];\n"
          "  edge [fontname=Helvetica, fontsize=9];\n"
          "  start [shape=point, fillcolor=black];\n",
          out);
    for (size_t state = 0; state < graph->states.count; state++)
        print_state(out, state, &graph->states.items[state]);
    static bool is_on_run[GRAPH_MAX_EDGES];
    if (graph->runs.count)
        ARRAY_EACH(edge, graph->runs.items[0])
            is_on_run[*edge] = true;
    for (size_t edge = 0; edge < graph->edges.count; edge++)
        print_edge(out, &graph->edges.items[edge], is_on_run[edge]);
    fputs("}\n", out);
}
