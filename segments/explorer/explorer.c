#include "explorer/explorer.h"

#include <unistd.h>

#include "explorer/dot.h"
#include "explorer/page.h"
#include "report/output.h"

static Output html, dot;
static Page page;

const char *explorer_prepare(const Options *options) {
    const char *folder = getcwd(nullptr, 0);
    page = (Page){.program = alloc_printf("%s", options->argv[0]), .folder = folder ? folder : "."};
    const char *problem = options->html ? output_prepare(&html, "the page", options->html) : nullptr;
    return problem || !options->dot ? problem : output_prepare(&dot, "the graph", options->dot);
}

static void write_page(FILE *out, const void *content) { page_write(out, content); }
static void write_dot(FILE *out, const void *content) { dot_write(out, content); }

static void tell(FILE *notes, const Output *output, const char *problem, const char *remark) {
    if (problem)
        fprintf(stderr, "cbc: error: %s\n", problem);
    else
        fprintf(notes, "%s is in %s%s\n", output->noun, output->name, remark);
    fflush(notes);
}

void explorer_save(const Options *options, const Report *report, FILE *notes) {
    if (!options->html && !options->dot)
        return;
    const StateGraph *graph = page.graph = state_graph_find(options, report);
    page.report = report;
    if (options->html)
        tell(notes, &html, output_write(&html, write_page, &page), "");
    if (options->dot)
        tell(notes, &dot,
             graph->missing ? alloc_printf("the graph %s was not written: %s", dot.name, graph->missing)
                            : output_write(&dot, write_dot, graph),
             graph->partial ? alloc_printf(", but it is partial: %s", graph->partial) : "");
}
