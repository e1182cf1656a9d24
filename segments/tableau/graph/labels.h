/* labels.h: a number for each pair of an actor and a sequence of its choices. An edge's label says how to take it. */
#ifndef TABLEAU_GRAPH_LABELS_H
#define TABLEAU_GRAPH_LABELS_H

#include "machine/machine.h"

/* An actor's label with no choices is the actor's own number. */
typedef uint32_t Label;

enum {
    LABEL_STUTTER = ACTOR_COUNT, /* the last state of a run repeats; its actor is ACTOR_MAIN */
    LABEL_LIMIT = 1 << 28,       /* more labels than this count as running out of memory */
};

Label label_extend(Label label, const Choice *choice);
Label label_then(Label label, Actor task); /* the same, followed at once by a step of a task that makes no choice */
Label label_ending(Label label);           /* the same, where the task ends in the step */
Label label_of_step(Actor actor, const Step *step);

/* The outcomes of cbc_choose_fair are numbered on from the actors, so that a task and an outcome are both a duty. */
typedef uint32_t Duty;

typedef struct {
    Label before; /* the same without its last choice */
    Actor actor;
    int value;
    bool is_then;    /* it ends in a further step, of the task `value` */
    bool ends;       /* it only adds that the task ends in this step */
    bool accepts;    /* some choice is a cbc_accept */
    bool optional;   /* some choice is CHOICE_OPTIONAL */
    Label last_fair; /* its longest prefix that ends in a fair choice, or 0 */
    Duty outcome;    /* if it ends in one: the same for equal actors, calls and values */
} LabelInfo;

extern const LabelInfo *label_infos; /* by label; it moves when a label is made */

extern bool labels_any_optional;

void labels_open(void);
Duty labels_duty_count(void);
Actor labels_chooser(Duty outcome);

static inline Actor label_actor(Label label) { return label_infos[label].actor; }

/* Whether it shows that a task can step, as deadlocks and fairness count that. */
static inline bool label_obliges(Label label) { return label_actor(label) < MAX_TASKS && !label_infos[label].optional; }

void label_choices(Label label, Choices *choices); /* of a single step */

typedef ARRAY(Label) Labels;

/* Adds a label to a list, as one for each of its steps: each later one stands for just the step that it ends in. */
void label_add_steps(Label label, Labels *steps);

#endif
