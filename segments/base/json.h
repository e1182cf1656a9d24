/* json.h: writing JSON. */
#ifndef BASE_JSON_H
#define BASE_JSON_H

#include <stddef.h>
#include <stdio.h>

/* Writes any bytes as one quoted string. A byte that is not part of valid UTF-8 becomes U+FFFD. */
void json_string(FILE *out, const char *text, size_t size);
bool json_is_utf8(const char *text, size_t size);

/* Writes the report of a check that ended before it had any figures. */
void json_empty_report(FILE *out, const char *verdict, const char *message);

#endif
