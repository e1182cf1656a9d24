#include "report/story.h"

#include <stdlib.h>
#include <string.h>

#include "report/ink.h"
#include "report/phrases.h"

enum { MAX_STEPS = 200, STEPS_AT_EACH_END = 40, STEPS_INTO_LOOP = 10, MAX_EFFECTS = 24, MAX_CALL_WIDTH = 44 };

typedef struct {
    FILE *out;
    const Violation *violation;
    const char *file; /* the last that was named; places in it get only their line */
    int number_width, task_width, call_width;
} Story;

static const char *plural(size_t count) { return count == 1 ? "" : "s"; }
static int digits_in(size_t number) { return snprintf(nullptr, 0, "%zu", number); }

static bool is_elided(const Violation *violation, size_t number) {
    return violation->steps > MAX_STEPS && number > STEPS_AT_EACH_END &&
           number + STEPS_AT_EACH_END <= violation->steps &&
           !(violation->is_lasso && number - violation->loop_step <= STEPS_INTO_LOOP);
}

static int call_width(const Move *move) { return (int)(strlen(move->segment) + strlen(move->arguments) + 2); }

static Story lay_out(FILE *out, const Violation *violation) {
    Story story = {out, violation, violation->fault.place.file, digits_in(violation->steps) + 2, 1, 0};
    ARRAY_EACH(move, violation->moves) {
        if (move->actor >= MAX_TASKS)
            continue;
        if (digits_in((size_t)move->actor) > story.task_width)
            story.task_width = digits_in((size_t)move->actor);
        if (call_width(move) > story.call_width && call_width(move) <= MAX_CALL_WIDTH)
            story.call_width = call_width(move);
    }
    return story;
}

static void print_place(Story *story, Place place) {
    if (!place.file)
        return;
    if (story->file && strcmp(story->file, place.file) == 0)
        ink_print(story->out, INK_FAINT, "  line %d", place.line);
    else
        ink_print(story->out, INK_FAINT, "  %s:%d", place.file, place.line);
    story->file = place.file;
}

static void indent(const Story *story) { fprintf(story->out, "%*s", story->number_width + 6, ""); }

static void print_choices(FILE *out, const Move *move) {
    char *choices = phrase_choices(move);
    if (choices)
        ink_print(out, INK_NOTE, "  %s", choices);
    free(choices);
}

static void print_rest(const Story *story, size_t count, const char *noun) {
    if (count <= MAX_EFFECTS)
        return;
    indent(story);
    fprintf(story->out, "... and %zu more %s%s\n", count - MAX_EFFECTS, noun, plural(count - MAX_EFFECTS));
}

static void print_effects(const Story *story, const Move *move) {
    for (size_t i = 0; i < move->events.count && i < MAX_EFFECTS; i++) {
        indent(story);
        ink_print(story->out, INK_NOTE, "%s", move->events.items[i]);
        putc('\n', story->out);
    }
    print_rest(story, move->events.count, "event");
    for (size_t i = 0; i < move->changed.count && i < MAX_EFFECTS; i++) {
        const Difference *difference = &move->changed.items[i];
        indent(story);
        ink_print(story->out, INK_NAME, "%s", difference->name);
        fprintf(story->out, ": %s -> %s\n", difference->from, difference->to);
    }
    print_rest(story, move->changed.count, "change");
}

static void print_output(const Story *story, const Move *move) {
    for (size_t at = 0; at < move->output_size;) {
        const char *line = move->output + at, *end = memchr(line, '\n', move->output_size - at);
        size_t size = end ? (size_t)(end - line) : move->output_size - at;
        indent(story);
        ink_print(story->out, INK_FAINT, "| ");
        ink_write(story->out, line, size);
        putc('\n', story->out);
        at += size + 1;
    }
}

static void print_move(Story *story, const Move *move, size_t number) {
    FILE *out = story->out;
    if (move->actor < MAX_TASKS) {
        int padding = story->call_width - call_width(move);
        fprintf(out, "%*zu. task %-*d  ", story->number_width, number, story->task_width, move->actor);
        ink_print(out, INK_STRONG, "%s", move->segment);
        fprintf(out, "(%s)%*s", move->arguments, padding > 0 ? padding : 0, "");
    } else if (move->actor == ACTOR_MAIN &&
               (move->made.count || move->output_size || move->changed.count || move->events.count || number)) {
        fprintf(out, "%*s  main%*s", story->number_width, "",
                move->place.file ? story->task_width + 3 + story->call_width : 0, "");
    } else {
        return;
    }
    print_place(story, move->place);
    if (move->operation && move->function && strcmp(move->function, move->segment) != 0)
        ink_print(out, INK_FAINT, ", in %s", move->function);
    if (move->operation)
        fprintf(out, "  %s", move->operation);
    print_choices(out, move);
    putc('\n', out);
    print_effects(story, move);
    print_output(story, move);
}

static const char *loop_heading(const Violation *violation) {
    if (violation->loop_step == violation->steps)
        return violation->steps ? "and then nothing, for ever" : "no task ever takes a step";
    return violation->loop_step ? "and then, for ever:" : "from the start, for ever:";
}

static void print_moves(Story *story) {
    const Violation *violation = story->violation;
    size_t number = 0, skipped = 0;
    ARRAY_EACH(move, violation->moves) {
        bool opens_loop = violation->is_lasso && move == &violation->moves.items[violation->loop];
        number += move->actor < MAX_TASKS;
        if (is_elided(violation, number) && !opens_loop) {
            skipped += move->actor < MAX_TASKS;
            continue;
        }
        if (skipped)
            fprintf(story->out, "  ... %zu step%s left out; --json has them all ...\n", skipped, plural(skipped));
        skipped = 0;
        if (opens_loop) {
            ink_print(story->out, INK_STRONG, "  %s", loop_heading(violation));
            putc('\n', story->out);
        }
        print_move(story, move, number);
    }
}

static void print_actor(FILE *out, const char *before, Actor actor) {
    if (actor == ACTOR_MAIN)
        fprintf(out, "%smain", before);
    else
        fprintf(out, "%stask %d", before, actor);
}

static void print_waiter(Story *story, const Waiter *waiter) {
    FILE *out = story->out;
    print_actor(out, "  ", waiter->actor);
    if (waiter->actor != ACTOR_MAIN)
        fprintf(out, " in %s%s%s%s", waiter->segment, *waiter->arguments ? "(" : "", waiter->arguments,
                *waiter->arguments ? ")" : "");
    ink_print(out, INK_PLAIN, " %s", phrase_wait(waiter));
    print_place(story, waiter->place);
    putc('\n', out);
}

static void print_headline(FILE *out, const Violation *violation) {
    const Fault *fault = &violation->fault;
    if (fault->place.file)
        ink_print(out, INK_STRONG, "%s:%d: ", fault->place.file, fault->place.line);
    ink_print(out, INK_BAD, "%s", fault_kind_name(fault->kind));
    if (violation->property)
        ink_print(out, INK_BAD, " %s", violation->property);
    if (violation->property && violation->formula && strcmp(violation->formula, violation->property) != 0)
        ink_print(out, INK_STRONG, ", %s", violation->formula);
    ink_print(out, INK_PLAIN, ": %s", fault->message);
    size_t loop = violation->is_lasso ? violation->steps - violation->loop_step : 0, prefix = violation->steps - loop;
    if (loop)
        fprintf(out, " through %zu step%s", loop, plural(loop));
    if (fault->kind != FAULT_COVER && (prefix || !violation->is_lasso))
        fprintf(out, ", after %zu step%s", prefix, plural(prefix));
    putc('\n', out);
}

static void print_backtrace(Story *story) {
    Call calls[FAULT_MAX_CALLS];
    size_t count = report_backtrace(&story->violation->fault, calls);
    for (size_t i = 0; count > 1 && !story->violation->property && i < count; i++) {
        ink_print(story->out, INK_PLAIN, "  %s %s", i ? "called from" : "in", calls[i].function);
        print_place(story, calls[i].place);
        putc('\n', story->out);
    }
}

void story_print(FILE *out, const Violation *violation) {
    Story story = lay_out(out, violation);
    print_headline(out, violation);
    print_moves(&story);
    print_backtrace(&story);
    if (violation->is_lasso && violation->waiters.count)
        fputs("  These tasks never move in the loop:\n", out);
    ARRAY_EACH(waiter, violation->waiters)
        print_waiter(&story, waiter);
    ARRAY_EACH(holding, violation->holdings) {
        print_actor(out, "  ", holding->holder);
        fprintf(out, " holds %s\n", holding->mutex);
    }
    putc('\n', out);
}
