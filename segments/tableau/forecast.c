#include "tableau/forecast.h"

#include <math.h>

#include "base/median.h"

constexpr double LOW = 0.6;      /* the fewest states that are left, as a multiple of what the bell predicts */
constexpr double HIGH = 20;      /* the most */
constexpr double WIDTH = 10;     /* the most that a range's high end may be, as a multiple of its low end */
constexpr double FURTHEST = 100; /* the most that the bell may predict, as a multiple of the states so far */

/* The states in the last three stretches of so many levels each, oldest first. */
typedef struct {
    size_t levels;
    double states[3];
} Stretches;

static Stretches last_stretches(const Totals *totals, size_t parts) {
    Stretches last = {.levels = totals->count > parts ? (totals->count - 1) / parts : 1};
    const uint64_t *first = totals->items + totals->count - 1 - 3 * last.levels;
    for (size_t i = 0; i < 3; i++)
        last.states[i] = fmax(1, (double)(first[(i + 1) * last.levels] - first[i * last.levels]));
    return last;
}

static bool is_flat(Stretches last) {
    return fabs(last.states[1] / last.states[0] - 1) < 0.02 && fabs(last.states[2] / last.states[1] - 1) < 0.02;
}

/* The states in all later stretches, if growth keeps slowing as it has. A curve that has not yet bent is taken to do so
 * on the scale of its depth so far. */
static double follow_bell(Stretches last, size_t depth, int64_t max_depth) {
    double growth = log(last.states[2] / last.states[1]), scale = (double)last.levels / (double)depth;
    double bend = fmax(log(last.states[1] / last.states[0]) - growth, scale * scale);
    double rest = 0, states = last.states[2];
    for (; states >= 1 && isfinite(rest) && depth < (uint64_t)max_depth; depth += last.levels) {
        growth -= bend;
        rest += states *= exp(growth);
    }
    return rest;
}

/* Levels rise and fall with the program's phases, so this is the median over stretches of several lengths. */
static double states_left(const Totals *totals, int64_t max_depth) {
    static const size_t parts[] = {3, 4, 5, 7, 10};
    double guesses[COUNT_OF(parts)];
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        guesses[i] = follow_bell(last_stretches(totals, parts[i]), totals->count - 1, max_depth);
    return median(guesses, COUNT_OF(guesses));
}

static Range scaled(Range range, double factor, double addend) {
    return (Range){range.low * factor + addend, range.high * factor + addend};
}

/* The queue shrinks again and a bitmap only fills, so memory may grow far more slowly than the states. */
static Range memory_needed(Range times, double before, double peak) {
    double low = before + (peak - before) * sqrt(times.low);
    return (Range){low, fmin(WIDTH * low, before + (peak - before) * times.high)};
}

Forecast forecast_exact(const Trial *trial) {
    const Figures *total = &trial->total;
    double states = (double)total->states, bytes = (double)trial->memory_peak;
    return (Forecast){FORECAST_EXACT, .states = {states, states}, .seconds = {total->seconds, total->seconds},
                      .bytes = {bytes, bytes}};
}

Forecast forecast_rest(const Trial *trial) {
    const SearchResult *last = &trial->last;
    const Totals *totals = &last->totals;
    if (totals->count < 4)
        return (Forecast){FORECAST_UNKNOWN, .doubt = "the search had not gone deep enough"};
    if (is_flat(last_stretches(totals, 4)))
        return (Forecast){FORECAST_UNKNOWN, .doubt = "its levels are all of one size, and show no end"};
    double levelled = (double)totals->items[totals->count - 1], left = states_left(totals, trial->max_depth);
    if (left > FURTHEST * levelled)
        return (Forecast){FORECAST_UNKNOWN, .doubt = "its levels were still growing fast"};

    double stored = (double)last->figures.states, low = fmax(stored, levelled + LOW * left);
    Range times = {low / stored, fmin(WIDTH * low, low + (HIGH - LOW) * left) / stored};
    double searches = 1 + trial->to_come;
    return (Forecast){
        FORECAST_RANGE,
        .states = scaled(times, searches * stored, (double)trial->total.states - stored),
        .seconds = scaled(times, searches * last->seconds, trial->total.seconds - last->seconds),
        .bytes = memory_needed(times, (double)last->memory_before, (double)trial->memory_peak),
    };
}
