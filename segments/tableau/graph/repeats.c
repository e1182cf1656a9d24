#include "tableau/graph/repeats.h"

#include "base/intern.h"
#include "tableau/graph/product.h"
#include "tableau/limits.h"

/* How a state was reached: by a step of the segment from another, or from none, which is 0. */
typedef struct {
    uint32_t source;
    Label label;
} Way;

static InternTable states;
static ARRAY(Way) ways; /* by state, from 1 */

void repeats_open(void) {
    intern_free(&states);
    ways.count = 0;
    ARRAY_PUSH(ways, (Way){});
}

static void add(const Word *state, Way way) {
    if (intern(&states, state, packing.width * sizeof *state) == ways.count)
        ARRAY_PUSH(ways, way);
}

static void set_path(Way last, Path *path) {
    size_t count = 0;
    for (Way way = last; way.source; way = ways.items[way.source])
        count++;
    ARRAY_RESERVE(*path, count);
    for (path->count = count; count; last = ways.items[last.source])
        path->items[--count] = last.label;
}

uint32_t repeats_find_failure(const Word *state, Path *path) {
    static Product product;
    uint32_t next = (uint32_t)ways.count;
    for (add(state, (Way){}); next < ways.count; next++) {
        const Edges *steps = product_step_watcher(&product, (Batch){intern_bytes(&states, next), 1});
        if (steps->failures.count) {
            set_path((Way){next, steps->failures.items->label}, path);
            return steps->failures.items->fault;
        }
        for (size_t e = 0; e < steps->count; e++)
            add(edges_target(steps, e), (Way){next, steps->labels[e]});
        limits_poll();
    }
    return 0;
}
