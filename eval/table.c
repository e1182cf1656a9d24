#include "table.h"

#include "base/alloc.h"
#include "workspace.h"

#include <err.h>
#include <math.h>

static FILE *file;

static void print(const char *text) {
    fputs(text, stdout);
    fputs(text, file);
}

void table_row(const char *const *cells) {
    while (*cells)
        print(alloc_printf("| %s ", *cells++));
    print("|\n");
    fflush(nullptr);
}

void table_begin(const char *name, const char *title, const char *columns) {
    file = workspace_create(alloc_printf("%s.md", name));
    printf("\n## %s\n\n", title);
    print(alloc_printf("| %s |\n| --- |", columns));
    for (const char *c = columns; *c; c++)
        if (*c == '|')
            print(" ---: |");
    print("\n");
}

void table_end(void) {
    if (ferror(file) || fclose(file) != 0)
        err(2, "cannot write a table");
}

const char *table_count(long long count) {
    return count < 1000 ? alloc_printf("%lld", count)
                        : alloc_printf("%s,%03lld", table_count(count / 1000), count % 1000);
}

const char *table_figure(double value, int decimals, const char *unit) {
    return isnan(value) ? "-" : alloc_printf("%.*f%s", decimals, value, unit);
}

const char *table_seconds(double seconds) { return table_figure(seconds, seconds < 1 ? 3 : 2, " s"); }

const char *table_megabytes(double bytes) { return table_figure(bytes / 1e6, 0, " MB"); }

const char *table_ratio(double numerator, double denominator) { return table_figure(numerator / denominator, 2, "x"); }

const char *table_text(const char *text_or_null) { return text_or_null ? text_or_null : "-"; }
