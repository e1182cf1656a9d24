/* The test of "Dude, is my code constant time?" (Reparaz, Balasch and Verbauwhede, 2016). Each measurement takes the
 * fixed input or a random one, by the toss of a coin, so that whatever else slows the machine falls on both alike. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/basics.h"
#include "cbc.h"
#include "run/choice.h"
#include "run/task.h"
#include "run/welch.h"

#include "cbc_timing.h" /* after task.h, which brings cbc_abi.h */
#undef cbc_test_timing

enum { FEWEST = 10000, USUAL = 1000000, MOST = 100000000 }; /* measurements */
enum {
    LARGEST_INPUT = 65536,
    BATCH = 1024,           /* inputs that are made before any of them is timed */
    ALIGNMENT = BATCH,      /* of a batch, whose size it must divide */
    SMALLEST_SAMPLE = 1000, /* that a t is taken from */
    SECOND_LOOK = 8,        /* times the usual measurements */
    CROPS = 40,             /* percentiles that t is taken at */
};
/* Of |t|. */
constexpr double SUSPECT = 4.5;
constexpr double THRESHOLD = 10;

typedef struct {
    const char *name;
    void (*subject)(void);
    bool is_chain;
    cbc_timing_options options;
    size_t varied; /* how many random inputs differed from the fixed one */
} Test;

typedef struct {
    float nanoseconds;
    bool is_fixed;
} Measurement;

static void require(const Test *test, bool holds, const char *otherwise) {
    if (holds)
        return;
    fflush(stdout);
    fprintf(stderr, "cbc: error: cannot test the timing of %s: %s\n", test->name, otherwise);
    exit(2);
}

/* Every input starts as a random one, and has its own place, or the caches would tell the two kinds apart. */
static void make_input(Test *test, char *input, bool is_fixed) {
    const cbc_timing_options *options = &test->options;
    for (size_t i = 0; i < options->size; i += sizeof(uint64_t)) {
        uint64_t bits = cbc__choice_bits();
        memcpy(input + i, &bits, least(sizeof bits, options->size - i));
    }
    if (options->prepare)
        options->prepare(input);
    if (is_fixed)
        memcpy(input, options->fixed, options->size);
    else
        test->varied += memcmp(input, options->fixed, options->size) != 0;
}

static float time_once(const Test *test, const void *input) {
    require(test, !test->is_chain || !cbc__task_count(), "a chain must run alone, and another task is alive");
    struct timespec start, end;
    clock_gettime(CLOCK_MONOTONIC, &start);
    if (test->is_chain) {
        cbc__spawn(((cbc__jump (*)(const void *))test->subject)(input), false);
        cbc_run();
    } else {
        ((int (*)(const void *))test->subject)(input);
    }
    clock_gettime(CLOCK_MONOTONIC, &end);
    return (float)((int64_t)(end.tv_sec - start.tv_sec) * 1000000000 + (end.tv_nsec - start.tv_nsec));
}

static void measure(Test *test, Measurement *measurements, size_t count) {
    size_t size = test->options.size;
    char *inputs = cbc__allocated(aligned_alloc(ALIGNMENT, BATCH * size));
    for (size_t done = 0; done < count; done += BATCH) {
        Measurement *batch = measurements + done;
        size_t length = least(BATCH, count - done);
        for (size_t i = 0; i < length; i++) {
            batch[i].is_fixed = cbc__choice_draw(2);
            make_input(test, inputs + i * size, batch[i].is_fixed);
        }
        for (size_t i = 0; i < length; i++)
            batch[i].nanoseconds = time_once(test, inputs + i * size);
    }
    free(inputs);
}

static int compare_times(const void *first, const void *second) {
    float a = ((const Measurement *)first)->nanoseconds, b = ((const Measurement *)second)->nanoseconds;
    return (a > b) - (a < b);
}

/* Interruptions give the times a long tail, which hides a difference of means. So t is taken at many percentiles, each
 * leaving out less of the tail than the one before, and the last none. Returns the t that is furthest from 0. */
static double extreme_t(const Measurement *sorted, size_t count) {
    WelchSample fixed = {}, random = {};
    double extreme = 0;
    size_t next = 0;
    for (int crop = 1; crop <= CROPS + 1; crop++) {
        double kept = crop <= CROPS ? 1 - exp2(-crop / 4.0) : 1;
        float longest = sorted[(size_t)(kept * (double)(count - 1))].nanoseconds;
        for (; next < count && sorted[next].nanoseconds <= longest; next++)
            cbc__welch_add(sorted[next].is_fixed ? &fixed : &random, sorted[next].nanoseconds);
        double t = cbc__welch_test(fixed, random).t;
        if (fixed.count >= SMALLEST_SAMPLE && random.count >= SMALLEST_SAMPLE && fabs(t) > fabs(extreme))
            extreme = t;
    }
    return extreme;
}

static double t_after(Test *test, size_t count) {
    Measurement *measurements = cbc__allocated(malloc(count * sizeof *measurements));
    measure(test, measurements, count);
    qsort(measurements, count, sizeof *measurements, compare_times);
    require(test, test->varied >= SMALLEST_SAMPLE, "too few of the random inputs differ from the fixed one");
    require(test, measurements[count / 2].nanoseconds > 0, "the clock is too coarse: most times are 0");
    double t = extreme_t(measurements, count);
    free(measurements);
    return t;
}

cbc_timing cbc_test_timing(const char *name, void (*subject)(void), bool is_chain, cbc_timing_options options) {
    Test test = {name, subject, is_chain, options, 0};
    size_t count = options.measurements ? options.measurements : USUAL;
    require(&test, subject, "it is a null pointer");
    require(&test, options.fixed, ".fixed must point to an input");
    require(&test, options.size >= 1 && options.size <= LARGEST_INPUT, ".size must be from 1 to 65,536");
    require(&test, count >= FEWEST && count <= MOST, ".measurements must be from 10,000 to 100,000,000");

    double t = t_after(&test, count);
    if (!options.measurements && fabs(t) > SUSPECT && fabs(t) <= THRESHOLD)
        t = t_after(&test, count *= SECOND_LOOK);

    bool leaks = fabs(t) > THRESHOLD;
    printf("%s: t = %.1f after %zu measurements: %s\n", name, t, count, leaks ? "not constant time" : "no leak found");
    return (cbc_timing){leaks, t};
}
