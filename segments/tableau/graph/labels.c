#include "tableau/graph/labels.h"

#include "base/basics.h"
#include "base/intern.h"
#include "tableau/store/numbering.h"

const LabelInfo *label_infos;
bool labels_any_optional;

static ARRAY(LabelInfo) infos;
static Numbering extensions; /* label LABEL_STUTTER + n has the number n here */
static InternTable outcomes;

static void add(LabelInfo info) {
    if (infos.count == LABEL_LIMIT)
        alloc_failed();
    ARRAY_PUSH(infos, info);
    label_infos = infos.items;
}

void labels_open(void) {
    numbering_open(&extensions);
    for (Actor actor = 0; actor < ACTOR_COUNT; actor++)
        add((LabelInfo){.actor = actor});
    add((LabelInfo){.actor = ACTOR_MAIN});
}

Duty labels_duty_count(void) { return ACTOR_COUNT + (Duty)outcomes.strings.count; }

static Duty outcome_of(Actor actor, const Choice *choice) {
    uintptr_t key[] = {(uintptr_t)actor, choice->fair_site, (uintptr_t)choice->value};
    return ACTOR_COUNT - 1 + intern(&outcomes, key, sizeof key);
}

Actor labels_chooser(Duty outcome) {
    return (Actor) * (const uintptr_t *)intern_bytes(&outcomes, outcome - ACTOR_COUNT + 1);
}

/* A label's extensions differ by a choice, which is below 2^31; by one of these; or by an outcome's complement. */
constexpr uint32_t AFTER_THEN = UINT32_C(1) << 31; /* plus the task */
constexpr uint32_t AFTER_END = UINT32_MAX - 1;
constexpr uint32_t AFTER_MARK = UINT32_MAX; /* a property segment has one kind, and a task the other */

static void describe(Label before, LabelInfo info) {
    info.before = before;
    info.actor = label_actor(before);
    info.accepts |= infos.items[before].accepts;
    labels_any_optional |= info.optional |= infos.items[before].optional;
    info.last_fair = info.outcome ? (Label)infos.count : infos.items[before].last_fair;
    add(info);
}

INLINE Label extend(Label label, uint32_t after, LabelInfo info) {
    Label extended = LABEL_STUTTER + numbering_add(&extensions, (Word)(label + 1) << 32 | after);
    if (extended == infos.count)
        describe(label, info);
    return extended;
}

Label label_extend(Label label, const Choice *choice) {
    bool accepts = choice->fair_site == CHOICE_ACCEPT, optional = choice->fair_site == CHOICE_OPTIONAL;
    Duty outcome = choice->fair_site > CHOICE_LAST_MARK ? outcome_of(label_actor(label), choice) : 0;
    return extend(label,
                  accepts || optional ? AFTER_MARK
                  : outcome           ? ~outcome
                                      : (uint32_t)choice->value,
                  (LabelInfo){.value = choice->value, .accepts = accepts, .optional = optional, .outcome = outcome});
}

Label label_then(Label label, Actor task) {
    return extend(label, AFTER_THEN + (uint32_t)task, (LabelInfo){.value = task, .is_then = true});
}

void label_add_steps(Label label, Labels *steps) {
    if (label_infos[label].is_then)
        label_add_steps(label_infos[label].before, steps);
    ARRAY_PUSH(*steps, label);
}

Label label_ending(Label label) { return extend(label, AFTER_END, (LabelInfo){.ends = true}); }

Label label_of_step(Actor actor, const Step *step) {
    Label label = (Label)actor;
    ARRAY_EACH(choice, step->choices)
        label = label_extend(label, choice);
    bool ends = actor < MAX_TASKS && step->outcome == STEP_DONE && !step->next;
    return ends ? label_ending(label) : label;
}

void label_choices(Label label, Choices *choices) {
    if (label_infos[label].ends)
        label = label_infos[label].before;
    size_t count = 0;
    for (Label rest = label; rest > LABEL_STUTTER; rest = label_infos[rest].before)
        count++;
    ARRAY_RESERVE(*choices, count);
    for (choices->count = count; count; label = label_infos[label].before)
        choices->items[--count] = label_infos[label].value;
}
