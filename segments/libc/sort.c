/* qsort and bsearch. The comparator is the program's, and declares its own reads. It may also end the step, which the
 * real qsort would not survive with its buffer, so this is a stable merge sort in place: O(n log n) comparisons and
 * O(n log² n) moves. */
#include <stdlib.h>

#include "libc/model.h"

typedef int Compare(const void *left, const void *right);
typedef int CompareWith(const void *left, const void *right, void *context);

typedef struct {
    char *items;
    size_t size;
    CompareWith *compare;
    void *context;
} Sort;

/* Whether two items are out of order, where `earlier` came first in the input. */
static bool inverted(const Sort *sort, size_t earlier, size_t later) {
    return sort->compare(sort->items + earlier * sort->size, sort->items + later * sort->size, sort->context) > 0;
}

static void reverse(char *start, char *end) {
    for (; end - start > 1; start++) {
        char byte = *--end;
        *end = *start;
        *start = byte;
    }
}

/* Exchanges the runs of items on either side of `middle`. */
static void rotate(const Sort *sort, size_t start, size_t middle, size_t end) {
    if (start == middle || middle == end)
        return;
    char *first = sort->items + start * sort->size, *second = sort->items + middle * sort->size;
    char *after = sort->items + end * sort->size;
    access_read(first, (size_t)(after - first));
    access_write(first, (size_t)(after - first));
    reverse(first, second);
    reverse(second, after);
    reverse(first, after);
}

/* Where the item at `pivot`, which lies outside the sorted run from `low` to `high`, belongs in it. */
static size_t place_of(const Sort *sort, size_t pivot, size_t low, size_t high) {
    while (low < high) {
        size_t probe = low + (high - low) / 2;
        if (pivot < probe ? inverted(sort, pivot, probe) : !inverted(sort, probe, pivot))
            low = probe + 1;
        else
            high = probe;
    }
    return low;
}

/* Puts the median of the longer run in its final place, which leaves a smaller merge on each side of it. */
static void merge(const Sort *sort, size_t start, size_t middle, size_t end) {
    if (start == middle || middle == end)
        return;
    if (middle - start >= end - middle) {
        size_t pivot = start + (middle - start) / 2, cut = place_of(sort, pivot, middle, end);
        size_t placed = pivot + (cut - middle);
        rotate(sort, pivot, middle, cut);
        merge(sort, start, pivot, placed);
        merge(sort, placed + 1, cut, end);
    } else {
        size_t pivot = middle + (end - middle) / 2, cut = place_of(sort, pivot, start, middle);
        size_t placed = cut + (pivot - middle);
        rotate(sort, cut, middle, pivot + 1);
        merge(sort, start, cut, placed);
        merge(sort, placed + 1, pivot + 1, end);
    }
}

static void sort_run(const Sort *sort, size_t start, size_t end) {
    if (end - start < 2)
        return;
    size_t middle = start + (end - start) / 2;
    sort_run(sort, start, middle);
    sort_run(sort, middle, end);
    merge(sort, start, middle, end);
}

MODEL(void, qsort_r, void *items, size_t count, size_t size, CompareWith *compare, void *context) {
    access_read(items, model_array_size(count, size));
    sort_run(&(Sort){items, size, compare, context}, 0, count);
}

static int compare_plainly(const void *left, const void *right, void *compare) {
    return (*(Compare **)compare)(left, right);
}

MODEL(void, qsort, void *items, size_t count, size_t size, Compare *compare) {
    libc_qsort_r(items, count, size, compare_plainly, &compare);
}

/* Written out, since the real one may keep no frame pointer for a fault in the comparator to follow. */
MODEL(void *, bsearch, const void *key, const void *items, size_t count, size_t size, Compare *compare) {
    for (size_t low = 0, high = count; low < high;) {
        size_t probe = low + (high - low) / 2;
        char *item = (char *)items + probe * size;
        int order = compare(key, item);
        if (order == 0)
            return item;
        if (order > 0)
            low = probe + 1;
        else
            high = probe;
    }
    return nullptr;
}
