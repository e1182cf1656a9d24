/* weakness.h: noticing that real threads need not behave as they are checked, in a sequentially consistent way.
 * What is noted holds for the whole search, and is no part of the state. */
#ifndef MACHINE_RACES_WEAKNESS_H
#define MACHINE_RACES_WEAKNESS_H

#include <stddef.h>

void weakness_note_order(int memory_order);
void weakness_note_volatile(const void *address, size_t size, bool writes);

#endif
