#include "report/quantity.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/alloc.h"

typedef struct {
    double size;
    const char *name;
} Unit;

/* The units ascend. */
static Quantity in_units(double value, const Unit *units, size_t count) {
    const Unit *unit = units + count - 1;
    while (unit > units && value < unit->size)
        unit--;
    Quantity quantity;
    snprintf(quantity.text, sizeof quantity.text, "%.2g", value / unit->size);
    snprintf(quantity.text, sizeof quantity.text, "%g%s", strtod(quantity.text, nullptr), unit->name);
    return quantity;
}

Quantity quantity_count(double count) {
    static const Unit units[] = {{1, ""}, {1e6, " million"}, {1e9, " billion"}, {1e12, " trillion"}};
    return in_units(count, units, COUNT_OF(units));
}

Quantity quantity_seconds(double seconds) {
    static const Unit units[] = {{1, " s"}, {60, " min"}, {3600, " h"}, {86400, " days"}};
    return in_units(seconds, units, COUNT_OF(units));
}

Quantity quantity_bytes(double bytes) {
    static const Unit units[] = {{0x1p20, " MB"}, {0x1p30, " GB"}, {0x1p40, " TB"}};
    return in_units(bytes, units, COUNT_OF(units));
}
