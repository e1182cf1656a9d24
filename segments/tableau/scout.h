/* scout.h: learning the shape of the states while a restart is still cheap. A few random walks meet early the values
 * that a breadth-first search would meet late. They store nothing and report nothing. */
#ifndef TABLEAU_SCOUT_H
#define TABLEAU_SCOUT_H

#include <stddef.h>

enum { SCOUT_USUALLY_AT = 1 << 15 };

/* For each search. Returns the count of states at which to scout: a smaller search is over before that could pay. Tests
 * lower it with CBC_SCOUT_AT in the environment, so that the smallest searches are reduced, lifted and shared out too.
 */
size_t scout_open(void);

/* Walks, lays the fields out by what that showed, and starts the reduction. May end the attempt as outdated. */
void scout(void);
bool scout_is_done(void);

/* Gives the states more words, after an attempt has overflowed. */
void scout_widen(void);

#endif
