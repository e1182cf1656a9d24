/* judge.c: a main that takes the place of the tableau's, and judges its reports on a program of temporal.cbc.
 *
 * Each line of input is "none", "weak" or "strong", then "whole" or "first", then a JSON report. A whole one was made
 * with --no-reduce --keep-going --no-deadlock. Each line of output is "seen TRAIT", "too large" or a complaint. */
#include <err.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "witness.h"

enum { MAX_STATES = 400 };

extern const char *const reference_meanings[][2];

typedef struct {
    const char *name, *full_name, *text; /* the full name has a forall's index */
    Instance instance;
    bool violated[FAIRNESSES];
} Property;

static ARRAY(Property) properties;
static const char *const assumption_names[] = {"unfair", "none", "weak", "strong"};

/* The report in hand. */
static Assumption assumption;
static bool whole;

[[gnu::format(printf, 2, 3)]] static void complain(const Property *property, const char *format, ...) {
    printf("--fair %s, %s: ", assumption_names[assumption], whole ? "whole" : "first");
    if (property)
        printf("%s, %s: ", property->full_name, property->text);
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    putchar('\n');
}

static void seen(const char *trait, bool condition) {
    if (condition)
        printf("seen %s\n", trait);
}

static bool same(const char *text, const char *wanted) { return text && strcmp(text, wanted) == 0; }

/* The observer prints a bit for each of a, b, c, d(0) and d(1). */
static Letter observe(Actor observer, int index) {
    const Step *step = machine_step(observer, &(Choices){});
    if (step->outcome != STEP_DONE || step->output.count != 1)
        errx(2, "the observer fails");
    unsigned bits = (unsigned)(step->output.items[0] - '0');
    machine_retract();
    return (bits & 7) | (bits >> index & 8);
}

static const char *formula_of(const Watcher *watcher) {
    if (watcher->property && strstr(watcher->property->text, "forall"))
        return strstr(watcher->property->text, "))") + 2;
    for (size_t i = 0; reference_meanings[i][0]; i++)
        if (same(watcher->name, reference_meanings[i][0]))
            return reference_meanings[i][1];
    errx(2, "%s has no formula", watcher->name);
}

static void add_property(int number, Actor observer) {
    const Watcher *watcher = machine_watcher(number);
    Property property = {.name = watcher->name, .full_name = watcher->name, .text = formula_of(watcher)};
    int index = watcher->property ? watcher->index : 0;
    if (watcher->property) {
        property.name = watcher->property->name;
        property.full_name = alloc_printf("%s[%d]", property.name, index);
    }
    property.instance.claim = claim_read(property.text);
    for (size_t state = 0; state < graph.states.count; state++) {
        graph_load(state);
        ARRAY_PUSH(property.instance.letters, observe(observer, index));
        if (graph.states.items[state].depth == 0 && machine_continuation(ACTOR_WATCHER + number))
            ARRAY_PUSH(property.instance.starts, state);
    }
    bool *violated = property.violated;
    for (Assumption each = 0; each < FAIRNESSES; each++)
        violated[each] = (each == UNFAIR || violated[each - 1]) && closure_violated(&property.instance, each);
    seen("valid", !violated[UNFAIR]);
    seen("choice-helps", violated[UNFAIR] && !violated[NO_TASK_FAIRNESS]);
    seen("weak-helps", violated[NO_TASK_FAIRNESS] && !violated[WEAK_FAIRNESS]);
    seen("strong-helps", violated[WEAK_FAIRNESS] && !violated[STRONG_FAIRNESS]);
    ARRAY_PUSH(properties, property);
}

static void add_properties(void) {
    int observer = 0;
    while (!same(machine_watcher(observer)->name, "observe"))
        observer++;
    for (int number = 0; number < machine_watcher_count(); number++)
        if (number != observer && !machine_watcher(number)->is_quiet)
            add_property(number, ACTOR_WATCHER + observer);
}

static bool deadlock_counts(void) {
    ARRAY_EACH(flaw, graph.flaws)
        if (flaw->kind == FAULT_DEADLOCK)
            return !whole;
    return false;
}

/* Whether an instance of the named property is violated; with no name, of any. */
static bool is_violated(const char *name) {
    ARRAY_EACH(property, properties)
        if ((!name || same(property->name, name)) && property->violated[assumption])
            return true;
    return false;
}

static void judge_verdict(const Property *property, const char *verdict, bool violated) {
    if (!same(verdict, violated ? "violated" : "valid"))
        complain(property, "the verdict is %s", verdict ? verdict : "missing");
}

static void judge_violation(const JsonValue *violation) {
    if (same(json_member_text(violation, "kind"), "deadlock") && deadlock_counts()) {
        seen("deadlock", true);
        return;
    }
    ARRAY_EACH(property, properties) {
        if (!same(json_member_text(violation, "property"), property->full_name))
            continue;
        const char *flaw = witness_flaw(violation, &property->instance, assumption, whole);
        if (flaw || !property->violated[assumption])
            complain(property, "%s", flaw ? flaw : "the reference misses this counterexample");
        const char *loop = json_member_text(violation, "loop");
        seen(same(loop, "null")                                 ? "finite"
             : same(loop, json_member_text(violation, "steps")) ? "halted"
                                                                : "lasso",
             true);
        return;
    }
    complain(nullptr, "an unexpected violation: %s", json_member_text(violation, "message"));
}

static bool is_listed(const JsonValue *violations, const Property *property) {
    for (const JsonValue *violation = violations->first; violation; violation = violation->next)
        if (same(json_member_text(violation, "property"), property->full_name))
            return true;
    return false;
}

static void judge_report(const JsonValue *report) {
    const JsonValue *violations = json_member(report, "violations");
    judge_verdict(nullptr, json_member_text(report, "verdict"), is_violated(nullptr) || deadlock_counts());
    if (!violations)
        return;
    for (const JsonValue *violation = violations->first; violation; violation = violation->next)
        judge_violation(violation);
    ARRAY_EACH(property, properties) {
        const char *verdict = json_member_text(json_member(report, "properties"), property->name);
        if (whole || !same(verdict, "incomplete"))
            judge_verdict(property, verdict, is_violated(property->name));
        if (whole && property->violated[assumption] && !is_listed(violations, property))
            complain(property, "it is violated, and has no counterexample");
    }
}

static void judge_line(const char *line) {
    assumption = NO_TASK_FAIRNESS;
    while (assumption < STRONG_FAIRNESS && *line != *assumption_names[assumption])
        assumption++;
    const char *mode = strchr(line, ' ') + 1, *text = strchr(mode, ' ') + 1, *error;
    whole = *mode == 'w';
    const JsonValue *report = json_read(text, strlen(text), &error);
    if (report)
        judge_report(report);
    else
        complain(nullptr, "the report is not JSON: %s", error);
}

int main(int argc, char **argv) {
    setenv("REFERENCE_OBSERVES", "1", true);
    machine_distrust_footprints();
    machine_start(argc, argv);
    bool fits = graph_build(MAX_STATES);
    if (fits)
        add_properties();
    else
        puts("too large");
    char *line = nullptr;
    for (size_t capacity = 0; getline(&line, &capacity, stdin) > 0;)
        if (fits)
            judge_line(line);
    free(line);
    return 0;
}
