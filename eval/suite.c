#include "suite.h"

#include "plot.h"
#include "table.h"
#include "tools.h"

#include <math.h>
#include <string.h>

enum { CBC, TWO_WORKERS, REDUCED, SPIN_FAST, SPIN_SMALL, RUMUR };
enum { SPIN_TIME, SPIN_MEMORY, RUMUR_TIME, RUMUR_MEMORY, SPEED_UP, FEWER_STATES, REDUCED_TIME, BYTES, FIGURES };

const char suite_columns[] =
    "Model | States | cbc | Memory | Bytes a state | SPIN / cbc, time | SPIN / cbc, memory | Rumur / cbc, time | "
    "Rumur / cbc, memory | `-j 1` / `-j 2` | Full / reduced, states | Full / reduced, time | SPIN's fastest; smallest";

/* Each figure is a ratio that is better when greater, but for the bytes a state. NAN is one that was not measured. */
typedef struct {
    const char *label;
    double figures[FIGURES];
} Row;

static ARRAY(Row) rows;

Contest suite_enter(const Model *model) {
    Contender *fast = spin_search(model, SPIN_FASTEST), *small = spin_search(model, SPIN_SMALLEST);
    bool same = fast && strcmp(fast->setting, small->setting) == 0;
    return (Contest){{cbc_search(model, false), cbc_two_workers(model), cbc_reduced(model), fast,
                      same ? nullptr : small, rumur_search(model)}};
}

static void print_row(const Row *row, const char *states, const char *seconds, const char *memory,
                      const char *settings) {
    const char *ratios[FIGURES];
    for (int i = 0; i < FIGURES; i++)
        ratios[i] = table_ratio(row->figures[i], 1);
    TABLE_ROW(row->label, states, seconds, memory, table_figure(row->figures[BYTES], 1, ""), ratios[SPIN_TIME],
              ratios[SPIN_MEMORY], ratios[RUMUR_TIME], ratios[RUMUR_MEMORY], ratios[SPEED_UP], ratios[FEWER_STATES],
              ratios[REDUCED_TIME], settings);
}

/* The race was at another size, so either of SPIN's two settings may turn out to be the better at either aim. */
void suite_row(const Model *model, const Contest *contest) {
    Contender *const *tools = contest->tools;
    Score cbc = contest_score(tools[CBC]), rumur = contest_score(tools[RUMUR]);
    Score first = contest_score(tools[SPIN_FAST]), second = contest_score(tools[SPIN_SMALL]);
    Score fast = second.seconds < first.seconds ? second : first, small = second.bytes < first.bytes ? second : first;
    Row row = {model_label(model),
               {[SPIN_TIME] = fast.seconds / cbc.seconds,
                [SPIN_MEMORY] = small.bytes / cbc.bytes,
                [RUMUR_TIME] = rumur.seconds / cbc.seconds,
                [RUMUR_MEMORY] = rumur.bytes / cbc.bytes,
                [SPEED_UP] = cbc.seconds / contest_score(tools[TWO_WORKERS]).seconds,
                [FEWER_STATES] = (double)model->states / (double)cbc_figure(&tools[REDUCED]->last, "states"),
                [REDUCED_TIME] = cbc.seconds / contest_score(tools[REDUCED]).seconds,
                [BYTES] = cbc.bytes / (double)model->states}};
    ARRAY_PUSH(rows, row);
    print_row(&row, table_count(model->states), table_seconds(cbc.seconds), table_megabytes(cbc.bytes),
              fast.setting ? alloc_printf("%s; %s", fast.setting, small.setting) : "-");
}

static double geometric_mean(int figure) {
    double sum = 0, count = 0;
    ARRAY_EACH(row, rows) {
        if (!isnan(row->figures[figure])) {
            sum += log(row->figures[figure]);
            count++;
        }
    }
    return count > 0 ? exp(sum / count) : NAN;
}

static double worst(int figure) {
    double result = NAN;
    ARRAY_EACH(row, rows)
        result = (figure == BYTES ? fmax : fmin)(result, row->figures[figure]);
    return result;
}

void suite_summarise(const char *name) {
    Row means = {.label = "Geometric mean"}, worsts = {.label = "Worst"};
    for (int i = 0; i < FIGURES; i++) {
        means.figures[i] = geometric_mean(i);
        worsts.figures[i] = worst(i);
    }
    print_row(&means, "", "", "", "");
    print_row(&worsts, "", "", "", "");

    ARRAY(PlotRow) bars = {};
    ARRAY_PUSH(rows, means);
    ARRAY_EACH(row, rows)
        if (!isnan(row->figures[SPIN_TIME]))
            ARRAY_PUSH(bars, (PlotRow){row->label, row->figures[SPIN_TIME], row->figures[SPIN_MEMORY]});
    if (bars.count)
        plot_write(name, bars.items, bars.count);
    rows.count = 0;
}
