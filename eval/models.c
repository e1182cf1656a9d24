#include "models.h"

#include "base/alloc.h"

static const Liveness filter_lock = {.tasks = 5, .unfair = {4980785, 929299}, .fair = {4826822, 929299}};
static const Liveness ordered_forks = {.tasks = 10, .unfair = {4351230, 4584109}, .fair = {3320672, 4584109}};
static const Liveness elevator = {.tasks = 2, .unfair = {1687553, 1500835}, .fair = {1687553, 1500835}};

const Model models[] = {
    {"suite", "bakery", 4, 1614265, .trial_size = 2},
    {"suite", "szymanski", 5, 2386492, .trial_size = 4},
    {"suite", "filter-lock", 5, 2490435, .trial_size = 4},
    {"suite", "fischer", 7, 3575003, .trial_size = 5, .rumur = true},
    {"suite", "sliding-window", 7, 4761088, .trial_size = 5},
    {"suite", "leader-election", 12, 1604664, .trial_size = 10},
    {"suite", "german", 4, 1105353, .trial_size = 3, .rumur = true},
    {"suite", "two-phase-commit", 8, 1745152, .trial_size = 6},
    {"suite", "top-spin", 10, 3628800, .trial_size = 9, .rumur = true},
    {"suite", "wall-clock", 24, 2108160, .trial_size = 2},
    {"suite", "connection-pool", 50, 3846601, .trial_size = 20},
    {"suite", "philosophers", 8, 4979231, .trial_size = 6, .rumur = true},
    {"suite", "ordered-forks", 10, 2483456, .trial_size = 8},
    {"suite", "elevator", 14, 1114114, .trial_size = 11},
    {"suite", "retransmission", 64, 4405722, .trial_size = 10},
    {"suite", "paxos", 4, 3684617, .trial_size = 3},
    {"suite", "readers-writers", 11, 1934800, .trial_size = 8},
    {"suite", "termination", 8, 3054027, .trial_size = 5},
    {"suite", "snooping", 5, 1284769, .trial_size = 3},
    {"suite", "work-stealing", 10, 2538957, .trial_size = 6},
    {"held-out", "raft-election", 7, 2829029, .trial_size = 4},
    {"held-out", "garbage-collector", 5, 3685606, .trial_size = 4},
    {"held-out", "ricart-agrawala", 3, 2869657, .trial_size = 1},
    {"large", "bakery", 10, 12437557, .trial_size = 2},
    {"large", "fischer", 8, 28035039, .trial_size = 5},
    {"large", "sliding-window", 8, 17229376, .trial_size = 5},
    {"large", "leader-election", 14, 21316860, .trial_size = 10},
    {"large", "german", 5, 22030785, .trial_size = 3},
    {"large", "two-phase-commit", 9, 10339840, .trial_size = 6},
    {"large", "top-spin", 11, 19958400, .trial_size = 9},
    {"large", "wall-clock", 120, 10540800, .trial_size = 2},
    {"large", "connection-pool", 64, 10507521, .trial_size = 20},
    {"large", "ordered-forks", 11, 11050112, .trial_size = 8},
    {"large", "elevator", 18, 23068674, .trial_size = 11},
    {"large", "philosophers", 9, 34222175, .trial_size = 6},
    {"large", "philosophers", 10, 235208447, .alone = true},
    {"heap", "search-tree", 11, 974427, .trial_size = 7},
    {"heap", "two-phase-commit", 8, 1745152, .trial_size = 6, .ballast = true},
    {"threads", "mutex-philosophers", 9, 7950336, .trial_size = 5, .thread_size = 8},
    {"threads", "spin-lock", 18, 7864320, .trial_size = 6, .thread_size = 12},
    {"thesis", "philosophers", 3, 323, .trial_size = 6, .rumur = true},
    {"thesis", "philosophers", 4, 2231, .trial_size = 6, .rumur = true},
    {"thesis", "philosophers", 5, 15335, .trial_size = 6, .rumur = true},
    {"thesis", "philosophers", 6, 105407, .trial_size = 6, .rumur = true},
    {"thesis", "philosophers", 7, 724463, .trial_size = 6, .rumur = true},
    {"thesis", "philosophers", 8, 4979231, .trial_size = 6, .rumur = true},
    {"liveness", "filter-lock", 5, 2490435, .liveness = &filter_lock},
    {"liveness", "ordered-forks", 10, 2483456, .liveness = &ordered_forks},
    {"liveness", "elevator", 14, 1114114, .liveness = &elevator},
    {"verdict", "philosophers", 5, .states = 15335},
    {"gotos", "loop", 300000000, .states = 0},
};

const size_t model_count = COUNT_OF(models);

const char *model_label(const Model *model) { return alloc_printf("%s, N = %d", model->name, model->size); }
