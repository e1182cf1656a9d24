/* unseen.h: atomic operations that the compiler has put in line instead of reporting, as Clang does with ++ on a real.
 */
#ifndef MACHINE_UNSEEN_H
#define MACHINE_UNSEEN_H

/* Returns null, or a message if the program has one outside its opaque functions. */
const char *unseen_check_atomics(void);

#endif
