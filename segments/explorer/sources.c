#include "explorer/sources.h"

#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "report/json.h"
#include "report/output.h"

static ARRAY(const char *) files;

static void note(const char *file) {
    if (!file)
        return;
    ARRAY_EACH(known, files)
        if (strcmp(*known, file) == 0)
            return;
    ARRAY_PUSH(files, file);
}

static void note_violation(const Violation *violation) {
    note(violation->fault.place.file);
    ARRAY_EACH(move, violation->moves)
        if (!actor_is_watcher(move->actor))
            note(move->place.file);
    ARRAY_EACH(waiter, violation->waiters)
        note(waiter->place.file);
    Call calls[FAULT_MAX_CALLS];
    for (size_t i = report_backtrace(&violation->fault, calls); i--;)
        note(calls[i].place.file);
}

static void print_source(FILE *out, const char *folder, const char *name) {
    static char text[SOURCES_MAX_SIZE];
    const char *path = *name == '/' ? name : alloc_printf("%s/%s", folder, name);
    struct stat source, executable;
    bool fits = output_stat(path, &source) == 0 && S_ISREG(source.st_mode) && source.st_size <= SOURCES_MAX_SIZE;
    FILE *file = fits ? fopen(path, "re") : nullptr;
    report_json_text(out, "{\"file\":", name);
    if (!file) {
        fputs(",\"text\":null}", out);
        return;
    }
    fputs(",\"text\":", out);
    json_string(out, text, fread(text, 1, sizeof text, file));
    fclose(file);
    bool changed = output_stat("/proc/self/exe", &executable) == 0 && source.st_mtime > executable.st_mtime;
    fprintf(out, ",\"changed\":%s}", changed ? "true" : "false");
}

void sources_json(FILE *out, const char *folder, const Report *report, const StateGraph *graph) {
    ARRAY_EACH(violation, report->violations)
        note_violation(violation);
    ARRAY_EACH(never, report->never)
        note(never->place.file);
    ARRAY_EACH(edge, graph->edges)
        note(edge->move.place.file);
    ARRAY_EACH(state, graph->states)
        ARRAY_EACH(flaw, state->flaws)
            note(flaw->fault.place.file);
    putc('[', out);
    ARRAY_EACH(file, files) {
        fputs(file == files.items ? "" : ",", out);
        print_source(out, folder, *file);
    }
    putc(']', out);
}
