#include "explorer/page.h"

#include <inttypes.h>
#include <string.h>

#include "explorer/sources.h"
#include "report/json.h"

static const char page_html[] = {
#embed "page/page.html" suffix(, )
    0};

static const char page_style[] = {
#embed "page/page.css" suffix(, )
    0};

static const char page_script[] = {
#embed "page/elements.js" suffix(, )
#embed "page/source.js" suffix(, )
#embed "page/details.js" suffix(, )
#embed "page/lanes.js" suffix(, )
#embed "page/graph.js" suffix(, )
#embed "page/main.js" suffix(, )
    0};

static void print_flaw(FILE *out, const GraphFlaw *flaw) {
    report_json_fault(out, &flaw->fault, flaw->property);
    if (flaw->has_move) {
        fputs(",\"step\":", out);
        report_json_move(out, &flaw->move);
    }
    putc('}', out);
}

static void print_state(FILE *out, const GraphState *state) {
    fprintf(out, "{\"entry\":%zu,\"depth\":%" PRId64 ",\"cut\":%s,\"more\":%zu,\"values\":[", state->entry,
            state->depth, state->is_cut ? "true" : "false", state->values_left_out);
    ARRAY_EACH(value, state->values) {
        report_json_text(out, value == state->values.items ? "[" : ",[", value->path);
        report_json_text(out, ",", value->text);
        putc(']', out);
    }
    fputs("],\"tasks\":[", out);
    ARRAY_EACH(task, state->tasks) {
        fprintf(out, "%s{\"task\":%d", task == state->tasks.items ? "" : ",", task->task);
        report_json_text(out, ",\"segment\":", task->segment);
        report_json_text(out, ",\"arguments\":", task->arguments);
        report_json_text(out, ",\"status\":", task->status);
        putc('}', out);
    }
    fputs("],\"flaws\":[", out);
    ARRAY_EACH(flaw, state->flaws) {
        fputs(flaw == state->flaws.items ? "" : ",", out);
        print_flaw(out, flaw);
    }
    fputs("]}", out);
}

static void print_graph(FILE *out, const StateGraph *graph) {
    report_json_text(out, "{\"missing\":", graph->missing);
    report_json_text(out, ",\"partial\":", graph->partial);
    fprintf(out, ",\"transitions\":%zu,\"states\":[", graph->transitions);
    ARRAY_EACH(state, graph->states) {
        fputs(state == graph->states.items ? "" : ",\n", out);
        print_state(out, state);
    }
    fputs("],\"edges\":[", out);
    ARRAY_EACH(edge, graph->edges) {
        fprintf(out, "%s{\"from\":%d,\"to\":%d,\"step\":", edge == graph->edges.items ? "" : ",\n", edge->from,
                edge->to);
        report_json_move(out, &edge->move);
        putc('}', out);
    }
    fputs("],\"runs\":[", out);
    ARRAY_EACH(run, graph->runs) {
        fputs(run == graph->runs.items ? "[" : ",[", out);
        ARRAY_EACH(edge, *run)
            fprintf(out, "%s%zu", edge == run->items ? "" : ",", *edge);
        putc(']', out);
    }
    fputs("]}", out);
}

/* Only a < can end a script element, and JSON has one only inside a string, where it may be escaped. */
static ssize_t write_inert(void *out, const char *json, size_t size) {
    for (size_t i = 0; i < size; i++)
        if (json[i] == '<')
            fputs("\\u003c", out);
        else
            putc_unlocked(json[i], out);
    return (ssize_t)size;
}

static void print_data(FILE *html, const Page *page) {
    FILE *out = fopencookie(html, "w", (cookie_io_functions_t){.write = write_inert});
    if (!out)
        alloc_failed();
    report_json_text(out, "{\"program\":", page->program);
    fprintf(out, ",\"replay\":%s,\"assumes_fairness\":%s,\"report\":", page->report->is_replay ? "true" : "false",
            page->report->assumes_fairness ? "true" : "false");
    report_json(out, page->report);
    fputs(",\"graph\":", out);
    print_graph(out, page->graph);
    fputs(",\n\"sources\":", out);
    sources_json(out, page->folder, page->report, page->graph);
    putc('}', out);
    fclose(out);
}

/* Copies the HTML up to a placeholder, and returns what follows that. */
static const char *print_up_to(FILE *out, const char *html, const char *placeholder) {
    const char *found = strstr(html, placeholder);
    fwrite(html, 1, (size_t)(found - html), out);
    return found + strlen(placeholder);
}

void page_write(FILE *out, const Page *page) {
    const char *rest = print_up_to(out, page_html, "/* style */");
    fputs(page_style, out);
    rest = print_up_to(out, rest, "/* data */");
    print_data(out, page);
    rest = print_up_to(out, rest, "/* script */");
    fputs(page_script, out);
    fputs(rest, out);
}
