/* welch.c: checks Welch's test against cases whose answers have a closed form. */
#include "run/welch.h"

#include <err.h>
#include <math.h>

#define EXPECT(value, expected) expect(#value, value, expected, __LINE__)

static void expect(const char *what, double value, double expected, int line) {
    if (!(fabs(value - expected) <= 1e-5 * fabs(expected)))
        errx(1, "line %d: %s is %.9g, not %.9g", line, what, value, expected);
}

/* An even number of observations, half of them on each side of the mean. */
static WelchSample around(double mean, double distance, int count) {
    WelchSample sample = {};
    for (int i = 0; i < count; i++)
        cbc__welch_add(&sample, i % 2 ? mean + distance : mean - distance);
    return sample;
}

int main(void) {
    WelchResult cauchy = cbc__welch_test(around(3, 1, 2), around(0, 0, 10));
    EXPECT(cauchy.t, 3);
    EXPECT(cauchy.degrees_of_freedom, 1);
    EXPECT(cauchy.p, 1 - 2 * atan(3) / M_PI);

    WelchResult two = cbc__welch_test(around(1e9, 1, 2), around(1e9 + 4, 1, 2));
    EXPECT(two.t, -sqrt(8));
    EXPECT(two.degrees_of_freedom, 2);
    EXPECT(two.p, 1 - sqrt(0.8));

    EXPECT(cbc__welch_test(around(0, 1, 2), around(0, 3, 4)).degrees_of_freedom, 4);

    WelchResult normal = cbc__welch_test(around(0.002, 1, 2000000), around(0, 1, 2000000));
    EXPECT(normal.p, erfc(sqrt(2)));

    EXPECT(cbc__welch_test(around(5, 1, 8), around(5, 2, 6)).p, 1);
    EXPECT(cbc__welch_test(around(5, 0, 2), around(5, 0, 2)).p, 1);
    EXPECT(cbc__welch_test(around(5, 0, 2), around(6, 0, 2)).p, 0);
    EXPECT(!!isnan(cbc__welch_test(around(5, 0, 1), around(6, 1, 4)).p), 1);
    return 0;
}
