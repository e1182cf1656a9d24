#include "contest.h"

#include "base/median.h"

#include <math.h>

/* A contender runs this many times, or until it has used its budget. */
enum { RUNS = 7, BUDGET_SECONDS = 2 };

Score contest_score(Contender *contender) {
    if (!contender)
        return (Score){NAN, NAN, nullptr};
    return (Score){median(contender->seconds.items, contender->seconds.count),
                   median(contender->bytes.items, contender->bytes.count), contender->setting};
}

Run contest_verify(const Contender *contender) {
    double preparing = 0;
    ARRAY_EACH(command, contender->preparation)
        preparing += process_require(contender->folder, *command).seconds;
    Run run = process_run(contender->folder, contender->command);
    run.seconds += preparing;
    const char *fault = contender->fault(contender, &run);
    if (fault)
        process_reject(contender->folder, contender->command, &run, fault);
    return run;
}

static bool wants_turn(const Contender *contender) {
    double used = 0;
    ARRAY_EACH(seconds, contender->seconds)
        used += *seconds;
    size_t runs = contender->seconds.count;
    return runs < contender->least_runs || (runs < RUNS && used < BUDGET_SECONDS);
}

void contest_run(const Contest *contest) {
    for (bool any = true; any;) {
        any = false;
        for (size_t i = 0; i < COUNT_OF(contest->tools); i++) {
            Contender *contender = contest->tools[i];
            if (!contender || !wants_turn(contender))
                continue;
            contender->last = contest_verify(contender);
            ARRAY_PUSH(contender->seconds, contender->last.seconds);
            ARRAY_PUSH(contender->bytes, contender->last.bytes);
            any = true;
        }
    }
}
