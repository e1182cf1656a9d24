/* text.c: the report for people. */
#include <inttypes.h>
#include <string.h>

#include "report/ink.h"
#include "report/quantity.h"
#include "report/story.h"

static Ink ink_of(Verdict verdict) {
    return verdict == VERDICT_VALID ? INK_GOOD : verdict == VERDICT_INCOMPLETE ? INK_NOTE : INK_BAD;
}

static void print_property(FILE *out, const PropertyVerdict *property) {
    if (strcmp(property->name, property->text) != 0)
        ink_print(out, INK_PLAIN, "%s: ", property->name);
    ink_print(out, ink_of(property->verdict), "%s is %s", property->text,
              property->verdict == VERDICT_VALID      ? "valid"
              : property->verdict == VERDICT_VIOLATED ? "not valid"
                                                      : "undecided");
    putc('\n', out);
}

static void print_never(FILE *out, const Never *never) {
    static const char *const words[][2] = {
        {"segment ", " never completes"}, {"assert(", ") is never reached"}, {"the left side ", " never holds"}};
    ink_print(out, INK_PLAIN, "%s:%d: note: %s%s%s", never->place.file, never->place.line, words[never->kind][0],
              never->text, words[never->kind][1]);
    putc('\n', out);
}

static void print_growth(FILE *out, const Report *report) {
    int width = snprintf(nullptr, 0, "%" PRIu64, report->growth[0].values);
    for (size_t i = 0; i < COUNT_OF(report->growth) && report->growth[i].name; i++)
        fprintf(out, "%s  %*" PRIu64 "  %s\n", i ? "" : "These took the most distinct values:\n", width,
                report->growth[i].values, report->growth[i].name);
}

static void print_figures(FILE *out, const Figures *figures) {
    enum { SMALL_STORE = 1 << 20 }; /* up to here, its size is mostly that of its empty tables */
    fprintf(out, "%" PRIu64 " states, %" PRIu64 " transitions, depth %zu, reduction %s, %.2f s\n", figures->states,
            figures->transitions, figures->depth, figures->reduced ? "on" : "off", figures->seconds);
    if (!figures->states)
        return;
    fprintf(out, "memory tree: %zu bits a state, depth %zu, %zu nodes", figures->bits, figures->tree_depth,
            figures->tree_nodes + figures->stored);
    if (figures->store_bytes > SMALL_STORE && figures->stored)
        fprintf(out, ", %.1f bytes a state", (double)figures->store_bytes / (double)figures->stored);
    putc('\n', out);
}

static void print_simulation(FILE *out, const Simulation *simulation, const Figures *figures) {
    fprintf(out, "%" PRIu64 " random run%s from --seed %" PRIu64 ", %" PRIu64 " steps, the longest of %zu, %.2f s\n",
            simulation->runs, simulation->runs == 1 ? "" : "s", simulation->seed, figures->transitions, figures->depth,
            figures->seconds);
}

static void print_range(FILE *out, const char *label, Range range, Quantity (*quantity)(double)) {
    fprintf(out, "  %-6s  %s to %s\n", label, quantity(range.low).text, quantity(range.high).text);
}

static void print_forecast(FILE *out, const Forecast *forecast) {
    if (forecast->kind == FORECAST_UNKNOWN)
        fprintf(out, "estimate: cannot tell, as %s\n", forecast->doubt);
    if (forecast->kind == FORECAST_EXACT)
        fprintf(out, "estimate: none is needed, as the check has ended: %s states, %s of time, %s of memory\n",
                quantity_count(forecast->states.low).text, quantity_seconds(forecast->seconds.low).text,
                quantity_bytes(forecast->bytes.low).text);
    if (forecast->kind != FORECAST_RANGE)
        return;
    fputs("estimate for the whole check:\n", out);
    print_range(out, "states", forecast->states, quantity_count);
    print_range(out, "time", forecast->seconds, quantity_seconds);
    print_range(out, "memory", forecast->bytes, quantity_bytes);
    if (forecast->bytes.high > forecast->memory_limit)
        fprintf(out, "It %s fit in %s; --simulate needs little memory.\n",
                forecast->bytes.low > forecast->memory_limit ? "is unlikely to" : "may not",
                quantity_bytes(forecast->memory_limit).text);
}

void report_text(FILE *out, const Report *report) {
    if (report->verdict == VERDICT_ERROR)
        return;
    ARRAY_EACH(violation, report->violations)
        story_print(out, violation);
    ARRAY_EACH(never, report->never)
        print_never(out, never);
    ARRAY_EACH(property, report->properties)
        print_property(out, property);
    print_growth(out, report);
    if (report->simulation.was_made)
        print_simulation(out, &report->simulation, &report->figures);
    else if (!report->is_replay)
        print_figures(out, &report->figures);
    print_forecast(out, &report->forecast);
    ink_print(out, ink_of(report->verdict), "verdict: %s", report_verdict_name(report->verdict));
    if (report->assumes_fairness)
        fprintf(out, ", assuming %s fairness",
                report->fairness == FAIR_NONE ? "no" : options_fairness_name(report->fairness));
    if (report->assumes_no_block_order && report->verdict != VERDICT_INCOMPLETE)
        fputs(", if nothing depends on the numeric order of heap blocks", out);
    if (report->incomplete)
        ink_print(out, INK_PLAIN, " (%s)", report->incomplete);
    putc('\n', out);
}
