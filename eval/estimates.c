#include "estimates.h"

#include "base/json_reader.h"
#include "table.h"
#include "tools.h"

#include <stdlib.h>
#include <string.h>

enum { SAMPLES = 4, MEASURES = 3, STATUS_INCOMPLETE = 3 };

const char estimates_columns[] = "Model | Default | A third of the time | A tenth | A thirtieth";

/* Of the whole search's time, that each sample is given. 0 stands for the default limit. */
static const double shares[SAMPLES] = {0, 1. / 3, 1. / 10, 1. / 30};
static const char *const measures[MEASURES] = {"states", "seconds", "bytes"};

/* By sample. */
static struct {
    int exact, unknown, ranges, held[MEASURES];
} tallies[SAMPLES];

Contest estimates_enter(const Model *model) {
    Contender *cbc = cbc_search(model, false);
    cbc->least_runs = 1;
    return (Contest){{cbc}};
}

static Run estimate(const Contender *cbc, double seconds) {
    Words command = {};
    ARRAY_EACH(word, cbc->command)
        words_add(&command, *word);
    words_add(&command, "--estimate");
    if (seconds > 0)
        words_add(&command, alloc_printf("--max-time=%f", seconds));
    return process_run(cbc->folder, command);
}

/* Counts an estimate, and gives the ends of its range of states as multiples of the truth. */
static const char *judge(Contender *cbc, size_t sample) {
    Score whole = contest_score(cbc);
    Run run = estimate(cbc, shares[sample] * whole.seconds);
    const char *error;
    const JsonValue *forecast = json_member(json_read(run.out, strlen(run.out), &error), "estimate");
    if (!forecast)
        process_reject(cbc->folder, cbc->command, &run, "there is no estimate");
    if (run.status != STATUS_INCOMPLETE) {
        tallies[sample].exact++;
        return "exact";
    }
    if (!json_member(forecast, "states")) {
        tallies[sample].unknown++;
        return "cannot tell";
    }
    tallies[sample].ranges++;
    const char *cell = nullptr;
    const double truths[MEASURES] = {(double)cbc->states, whole.seconds, whole.bytes};
    for (size_t m = 0; m < MEASURES; m++) {
        const JsonValue *ends = json_member(forecast, measures[m])->first;
        double low = strtod(ends->text, nullptr) / truths[m], high = strtod(ends->next->text, nullptr) / truths[m];
        tallies[sample].held[m] += low <= 1 && high >= 1;
        if (m == 0)
            cell = alloc_printf("%.2fx to %.2fx", low, high);
    }
    return cell;
}

void estimates_row(const Model *model, const Contest *contest) {
    const char *cells[1 + SAMPLES + 1] = {model_label(model)};
    for (size_t sample = 0; sample < SAMPLES; sample++)
        cells[1 + sample] = judge(contest->tools[0], sample);
    table_row(cells);
}

#define TALLY_ROW(label, field)                                                                                   \
    TABLE_ROW(label, table_count(tallies[0].field), table_count(tallies[1].field), table_count(tallies[2].field), \
              table_count(tallies[3].field))

void estimates_summarise(const char *) {
    TALLY_ROW("Exact", exact);
    TALLY_ROW("Cannot tell", unknown);
    TALLY_ROW("Ranges", ranges);
    TALLY_ROW("Of those, held for states", held[0]);
    TALLY_ROW("For time", held[1]);
    TALLY_ROW("For memory", held[2]);
}
