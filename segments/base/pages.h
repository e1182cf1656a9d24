/* pages.h: zeroed memory straight from the kernel. A page costs nothing until it is touched, so a table can reserve
 * room for its largest size and grow in place. Failure goes to alloc_failed. */
#ifndef BASE_PAGES_H
#define BASE_PAGES_H

#include <stddef.h>

enum { PAGES_HUGE = 2 << 20 };

void *pages_reserve(size_t size);
void pages_reserve_at(void *address, size_t size);
void *pages_share(size_t size); /* with the processes that are forked later */

/* Asks for huge pages, which make random probes of a large table much cheaper. */
void pages_prefer_huge(void *start, size_t size);
void *pages_reserve_table(size_t size); /* in huge pages, if it fills one */

/* Moves a table, which may be empty, to the start of a larger one. Nothing is copied. */
void *pages_grow_table(void *start, size_t size, size_t new_size);

/* Gives whole pages back, but keeps them reserved. */
void pages_discard(void *start, size_t size);

void pages_release(void *start, size_t size);

#endif
