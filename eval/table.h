/* table.h: Markdown on standard output, a row at a time. A figure that is NAN shows as a dash. */
#ifndef EVAL_TABLE_H
#define EVAL_TABLE_H

#include <stddef.h>

#define TABLE_ROW(...) table_row((const char *[]){__VA_ARGS__, nullptr})
void table_row(const char *const *cells);

/* The columns are given as "a | b | c". The table also goes to BUILD/eval/NAME.md. */
void table_begin(const char *name, const char *title, const char *columns);
void table_end(void);

const char *table_count(long long count);
const char *table_figure(double value, int decimals, const char *unit);
const char *table_seconds(double seconds);
const char *table_megabytes(double bytes);
const char *table_ratio(double numerator, double denominator);
const char *table_text(const char *text_or_null);

#endif
