#include "report/traces/trace_save.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "report/output.h"

ABI_SECTION(const char, recipes);

static Output output;
static Trace trace;

/* Whether the words from `first` on repeat, in order, some that come before it. */
static bool repeats(const TraceWords *words, size_t first) {
    size_t count = words->count - first;
    for (size_t start = 0; start + count <= first; start++) {
        size_t same = 0;
        while (same < count && strcmp(words->items[start + same], words->items[first + same]) == 0)
            same++;
        if (same == count)
            return true;
    }
    return false;
}

/* Adds each record's words of one kind, unless an earlier record had the same. */
static TraceWords gather(char kind) {
    TraceWords words = {};
    size_t first = 0;
    for (const char *entry = recipes_start; entry < recipes_stop;) {
        if (*entry == kind)
            ARRAY_PUSH(words, entry + 1);
        entry += strlen(entry) + 1;
        if (entry == recipes_stop || *entry == RECIPE_DIGEST)
            first = words.count = repeats(&words, first) ? first : words.count;
    }
    return words;
}

Trace trace_of_program(void) {
    uint64_t sum = 0;
    TraceWords digests = gather(RECIPE_DIGEST);
    ARRAY_EACH(digest, digests)
        sum += strtoull(*digest, nullptr, 16);
    free(digests.items);
    return (Trace){alloc_printf("%016" PRIx64, sum), .flags = gather(RECIPE_FLAG), .formulas = gather(RECIPE_FORMULA)};
}

const char *trace_prepare(const Options *options) {
    trace = trace_of_program();
    trace.fairness = options->fair;
    for (int i = 0; i < options->argc; i++)
        ARRAY_PUSH(trace.argv, alloc_printf("%s", options->argv[i]));
    return output_prepare(&output, "the trace", options->trace);
}

static TraceMove name_move(const Move *move) {
    TraceMove named = {.mover = TRACE_MAIN};
    if (move->actor < MAX_TASKS) {
        named = (TraceMove){TRACE_TASK, move->actor, .segment = move->segment};
    } else if (move->actor != ACTOR_MAIN) {
        const Watcher *watcher = machine_watcher(move->actor - ACTOR_WATCHER);
        named = (TraceMove){TRACE_PROPERTY, watcher->index, watcher->name,
                            .segment = watcher->property ? nullptr : move->segment};
    }
    ARRAY_EACH(choice, move->choices)
        ARRAY_PUSH(named.choices, *choice);
    return named;
}

static void write_trace(FILE *file, const void *content) { trace_write(file, content); }

const char *trace_save(const Violation *violation) {
    trace.kind = fault_kind_name(violation->fault.kind);
    trace.message = report_describe(&violation->fault);
    trace.is_lasso = violation->is_lasso;
    trace.loop = violation->loop;
    ARRAY_EACH(move, violation->moves)
        ARRAY_PUSH(trace.moves, name_move(move));
    return output_write(&output, write_trace, &trace);
}
