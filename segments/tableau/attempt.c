#include "tableau/attempt.h"

#include <setjmp.h>

static thread_local jmp_buf *innermost;
static thread_local AttemptEnd ending;

AttemptEnd attempt_run(void (*function)(void)) {
    jmp_buf here, *const outer = innermost;
    innermost = &here;
    if (_setjmp(here) == 0) {
        function();
        ending = ATTEMPT_RETURNED;
    }
    innermost = outer;
    return ending;
}

void attempt_end(AttemptEnd how) {
    ending = how;
    _longjmp(*innermost, 1);
}
