/* choices.h: a step's choices follow a script, and the scripts are counted through like an odometer. */
#ifndef MACHINE_CHOICES_H
#define MACHINE_CHOICES_H

/* Whether a task's weak compare-exchange fails for no reason. The choice is fair, so it does not for ever. */
bool choices_fail_weakly(void);

/* Marks the step as CHOICE_OPTIONAL, and says what its task would otherwise wait on. */
void choices_mark_optional(const void *cond);

#endif
