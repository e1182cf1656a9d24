/* attempt.h: ending a search from wherever it is: at a limit, or to begin again with what it has learnt.
 *
 * Dictionaries, footprints and findings outlive an attempt. Its store and frontier do not. */
#ifndef TABLEAU_ATTEMPT_H
#define TABLEAU_ATTEMPT_H

typedef enum {
    ATTEMPT_RETURNED,
    ATTEMPT_STOPPED,    /* a limit or a signal ends the whole check */
    ATTEMPT_OVERFLOWED, /* the state has outgrown its words */
    ATTEMPT_OUTDATED,   /* something else that it assumed has changed */
} AttemptEnd;

/* Calls `function`, and says how that ended. Attempts may nest. */
AttemptEnd attempt_run(void (*function)(void));

/* Ends the innermost attempt. */
[[noreturn]] void attempt_end(AttemptEnd how);

#endif
