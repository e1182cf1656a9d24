#include "witness.h"

#include <stdlib.h>

typedef struct {
    ARRAY(const State *) states; /* one more than the edges */
    ARRAY(const Edge *) edges;
    Word word;
} Run;

static long number(const JsonValue *value) { return value && value->text ? strtol(value->text, nullptr, 10) : -1; }

static const JsonValue *first_of(const JsonValue *object, const char *key) {
    const JsonValue *array = json_member(object, key);
    return array ? array->first : nullptr;
}

static bool same_choices(const JsonValue *move, const Edge *edge) {
    const JsonValue *choice = first_of(move, "choices");
    for (size_t i = edge->first_choice; i < edge->end_choice; i++, choice = choice->next)
        if (!choice || number(choice) != graph.choices.items[i].value)
            return false;
    return !choice;
}

static void visit(Run *run, const Instance *instance, size_t state) {
    ARRAY_PUSH(run->states, &graph.states.items[state]);
    ARRAY_PUSH(run->word, instance->letters.items[state]);
}

static const Edge *edge_of(const JsonValue *move, const State *state) {
    for (const Edge *edge = graph.edges.items + state->first_edge; edge < graph.edges.items + state->end_edge; edge++)
        if (edge->task == number(json_member(move, "task")) && same_choices(move, edge))
            return edge;
    return nullptr;
}

static const char *replay(Run *run, const JsonValue *violation, const Instance *instance) {
    ARRAY_EACH(entry, graph.entries)
        ARRAY_EACH(start, instance->starts)
            if (entry->target == *start && same_choices(first_of(violation, "main"), entry))
                visit(run, instance, *start);
    if (!run->states.count)
        return "main's choices lead to no first state in which the property is watched";
    for (const JsonValue *move = first_of(violation, "trace"); move; move = move->next) {
        const Edge *edge = edge_of(move, run->states.items[run->edges.count]);
        if (!edge)
            return alloc_printf("step %zu cannot be taken", run->edges.count + 1);
        ARRAY_PUSH(run->edges, edge);
        visit(run, instance, edge->target);
    }
    return number(json_member(violation, "steps")) == (long)run->edges.count ? nullptr : "the steps are miscounted";
}

static bool halts(const Run *run) {
    const State *last = run->states.items[run->edges.count];
    return last->first_edge == last->end_edge;
}

static const char *prefix_flaw(const Run *run, const Instance *instance, bool shortest) {
    if (!closure_is_bad_prefix(&instance->claim, &run->word, halts(run)))
        return "the formula can still hold after the finite counterexample";
    size_t least = closure_shortest_bad_prefix(instance);
    if (shortest && run->edges.count != least)
        return alloc_printf("the counterexample has %zu steps, and the shortest %zu", run->edges.count, least);
    return nullptr;
}

static const char *loop_flaw(const Run *run, size_t loop, const JsonValue *idle, Assumption assumption) {
    if (loop >= run->edges.count || run->states.items[loop] != run->states.items[run->edges.count])
        return "the loop does not close";
    Debts sum = {};
    for (size_t i = loop; i < run->edges.count; i++) {
        Debts debts = fairness_debts(run->states.items[i], run->edges.items[i], assumption);
        sum = (Debts){sum.owes | debts.owes, sum.pays | debts.pays};
        for (const JsonValue *task = idle; task; task = task->next)
            if (number(json_member(task, "task")) == run->edges.items[i]->task)
                return "a task that is called idle moves in the loop";
    }
    return sum.owes & ~sum.pays ? "the loop is not fair" : nullptr;
}

static const char *run_flaw(Run *run, const JsonValue *violation, const Instance *instance, Assumption assumption,
                            bool shortest) {
    const JsonValue *loop_member = json_member(violation, "loop");
    if (!loop_member || loop_member->kind != JSON_NUMBER)
        return prefix_flaw(run, instance, shortest && claim_is_safety(&instance->claim));
    size_t loop = (size_t)number(loop_member);
    if (loop != run->edges.count || !halts(run)) {
        const char *flaw = loop_flaw(run, loop, first_of(violation, "idle"), assumption);
        if (flaw)
            return flaw;
        run->word.count--;
    }
    if (claim_holds(&instance->claim, &run->word, loop))
        return "the formula holds on the lasso";
    if (!shortest || !claim_is_safety(&instance->claim))
        return nullptr;
    return halts(run) ? prefix_flaw(run, instance, true) : "a safety formula has a lasso";
}

const char *witness_flaw(const JsonValue *violation, const Instance *instance, Assumption assumption, bool shortest) {
    Run run = {};
    const char *flaw = replay(&run, violation, instance);
    if (!flaw)
        flaw = run_flaw(&run, violation, instance, assumption, shortest);
    free(run.states.items);
    free(run.edges.items);
    free(run.word.items);
    return flaw;
}
