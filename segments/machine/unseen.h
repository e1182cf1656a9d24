/* unseen.h: atomic operations that Clang has put in line instead of reporting, such as ++ on a real. */
#ifndef MACHINE_UNSEEN_H
#define MACHINE_UNSEEN_H

/* Returns null, or a message if the program has one. */
const char *unseen_check_atomics(void);

#endif
