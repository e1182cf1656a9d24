#include "report/phrases.h"

#include <string.h>

#include "base/text.h"

char *phrase_choices(const Move *move) {
    Text text = {};
    bool after_number = false;
    ARRAY_EACH(choice, move->made) {
        const char *separator = text.count ? ", " : "";
        if (choice->is_weak && !choice->value)
            continue;
        if (choice->is_weak || choice->fair_site == CHOICE_OPTIONAL)
            text_add(&text, "%s%s spuriously", separator, choice->is_weak ? "fails" : "wakes");
        else if (!choice->is_reuse)
            text_add(&text, "%s%s%d", separator, after_number ? "" : "chooses ", choice->value);
        else if (choice->value == 0)
            text_add(&text, "%stakes a fresh block", separator);
        else
            text_add(&text, "%sreuses %s freed block", separator, choice->count > 2 ? "a" : "the");
        after_number = !choice->is_reuse && !choice->is_weak && choice->fair_site != CHOICE_OPTIONAL;
    }
    return text.items;
}

char *phrase_wait(const Waiter *waiter) {
    Text text = {};
    if (waiter->reason == WAIT_PASSED_OVER)
        text_add(&text, "could always step, but no fairness is assumed");
    else if (waiter->mutex)
        text_add(&text, "awaits the mutex %s", waiter->mutex);
    else if (waiter->cond)
        text_add(&text, "awaits %s %s",
                 !waiter->operation || strstr(waiter->operation, "cond") ? "a signal on" : "its turn at", waiter->cond);
    else if (waiter->joins >= 0)
        text_add(&text, "awaits the end of task %d", waiter->joins);
    else
        text_add(&text, "awaits %s", waiter->condition ? waiter->condition : "something to choose");
    if (waiter->reason == WAIT_SOMETIMES_BLOCKED)
        text_add(&text, ", which %s only now and then; only strong fairness would serve it",
                 waiter->mutex ? "is free" : "holds");
    else if (waiter->mutex && waiter->holder == ACTOR_MAIN)
        text_add(&text, ", held by main");
    else if (waiter->mutex && waiter->holder >= 0)
        text_add(&text, ", held by task %d", waiter->holder);
    return text.items;
}
