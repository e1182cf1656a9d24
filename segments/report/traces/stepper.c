#include "report/traces/stepper.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "report/state/values.h"
#include "report/traces/trace.h"

typedef struct {
    FILE *out;
    const Violation *violation;
    size_t made, step; /* how many moves lie behind the machine, and how many of those are steps */
} Stepper;

/* A move that fails has no next state, so the machine stays in the one before it. */
static void make_move(Stepper *stepper) {
    const Violation *violation = stepper->violation;
    const Move *move = &violation->moves.items[stepper->made++];
    stepper->step += move->actor < MAX_TASKS;
    if (stepper->made < violation->moves.count || !report_ends_in_fault(violation))
        machine_conclude(machine_step(move->actor, &move->choices));
}

/* Goes to the state after a step, and after what main and the properties do before the next. */
static void go(Stepper *stepper, size_t step) {
    if (step < stepper->step || !stepper->made) {
        machine_rewind();
        stepper->made = stepper->step = 0;
    }
    const Moves *moves = &stepper->violation->moves;
    while (stepper->made < moves->count && (stepper->step < step || moves->items[stepper->made].actor >= MAX_TASKS))
        make_move(stepper);
}

static void show_position(const Stepper *stepper) {
    const Violation *violation = stepper->violation;
    FILE *out = stepper->out;
    fprintf(out, "step %zu of %zu: ", stepper->step, violation->steps);
    if (stepper->step) {
        const Move *move = &violation->moves.items[stepper->made - 1];
        while (move->actor >= MAX_TASKS)
            move--;
        fprintf(out, "task %d  %s", move->actor, move->segment);
        if (move->place.file)
            fprintf(out, "  %s:%d", move->place.file, move->place.line);
    } else {
        fputs("the first state", out);
    }
    putc('\n', out);
    if (stepper->step < violation->steps)
        return;
    if (violation->is_lasso && violation->loop_step < violation->steps)
        fprintf(out, "  the run goes on with step %zu, for ever\n", violation->loop_step + 1);
    else
        fprintf(out, "  %s: %s\n", fault_kind_name(violation->fault.kind), report_describe(&violation->fault));
    if (report_ends_in_fault(violation))
        fputs("  the variables are as they were before the move that fails\n", out);
}

static int by_path(const void *left, const void *right) {
    return strcmp(((const Value *)left)->path, ((const Value *)right)->path);
}

static void travel(Stepper *stepper, size_t step) {
    Values before = {}, after = {};
    values_list(&before);
    go(stepper, step);
    values_list(&after);
    show_position(stepper);
    if (before.count)
        qsort(before.items, before.count, sizeof *before.items, by_path);
    ARRAY_EACH(value, after) {
        const Value *old = before.count ? bsearch(value, before.items, before.count, sizeof *old, by_path) : nullptr;
        if (!old)
            fprintf(stepper->out, "  %s = %s\n", value->path, value->text);
        else if (strcmp(old->text, value->text) != 0)
            fprintf(stepper->out, "  %s: %s -> %s\n", value->path, old->text, value->text);
    }
    values_free(&before);
    values_free(&after);
}

static void go_to(Stepper *stepper, const char *text) {
    if (strncmp(text, "to ", 3) == 0)
        text += 3 + strspn(text + 3, " ");
    char *end;
    size_t step = strtoull(text, &end, 10);
    if (isdigit((unsigned char)*text) && !*end && step <= stepper->violation->steps)
        travel(stepper, step);
    else
        fprintf(stepper->out, "go to takes a step from 0 to %zu\n", stepper->violation->steps);
}

static void print_tasks(FILE *out) {
    for (Actor task = 0; task < machine_task_count(); task++) {
        if (!machine_continuation(task))
            continue;
        char *arguments = values_arguments(task);
        fprintf(out, "task %d is at %s(%s)\n", task, machine_continuation(task)->segment->name, arguments);
        free(arguments);
    }
}

static void print(FILE *out, const char *name) {
    if (!*name || strcmp(name, "all") == 0) {
        values_print(out, nullptr);
        print_tasks(out);
    } else if (!values_print(out, name)) {
        fprintf(out, "nothing in this state is named '%s'\n", trace_printable(name));
    }
}

static bool abbreviates(const char *word, const char *command) { return strncmp(word, command, strlen(word)) == 0; }

/* Returns false to quit. An empty line abbreviates next. */
static bool obey(Stepper *stepper, char *line) {
    for (size_t length = strlen(line); length && isspace((unsigned char)line[length - 1]);)
        line[--length] = '\0';
    char *word = line + strspn(line, " \t"), *end = word + strcspn(word, " \t");
    const char *rest = end + strspn(end, " \t");
    *end = '\0';
    if (abbreviates(word, "next") && !*rest)
        travel(stepper, stepper->step + 1);
    else if (abbreviates(word, "back") && !*rest)
        travel(stepper, stepper->step - (stepper->step > 0));
    else if (abbreviates(word, "goto"))
        go_to(stepper, rest);
    else if (abbreviates(word, "print"))
        print(stepper->out, rest);
    else if (abbreviates(word, "quit"))
        return false;
    else
        fputs("The commands are next, back, go to N, print NAME, print all and quit.\n", stepper->out);
    return true;
}

void stepper_run(FILE *in, FILE *out, const Violation *violation) {
    Stepper stepper = {.out = out, .violation = violation};
    char *line = nullptr, help[] = "help";
    size_t capacity = 0;
    go(&stepper, 0);
    obey(&stepper, help);
    show_position(&stepper);
    do {
        fputs("(cbc) ", out);
    } while (fflush(out) == 0 && getline(&line, &capacity, in) >= 0 && obey(&stepper, line));
    putc('\n', out);
    free(line);
}
