/* models.h: the models. Each is models/NAME.cbc with twins of the same graph: NAME.pml for SPIN, and perhaps NAME.m
 * for Rumur. All get their size as -DN, and -DNO_PROPERTY unless the property is to be checked. A liveness
 * model also gets -DFAIR when weak fairness is assumed, and may then state a property that needs it. */
#ifndef EVAL_MODELS_H
#define EVAL_MODELS_H

#include <stddef.h>

/* SPIN's search of a product. It is too slow to be run once more just to size its table and stack. */
typedef struct {
    long long states, depth;
} Product;

typedef struct {
    int tasks;
    Product unfair, fair;
} Liveness;

typedef struct {
    const char *section; /* the table that it is a row of */
    const char *name;
    int size;
    long long states;         /* every tool must find exactly these */
    int trial_size;           /* of about 100,000 states, at which SPIN's settings race */
    bool rumur;               /* whether Rumur takes part */
    bool alone;               /* whether it is so large that cbc runs once, and no peer at all */
    bool ballast;             /* whether -DBALLAST adds 1 MB to the state, and leaves the graph alone */
    int thread_size;          /* at which -DTHREADS gives about as many states */
    const Liveness *liveness; /* or null */
} Model;

extern const Model models[];
extern const size_t model_count;

const char *model_label(const Model *model);

#endif
