/* text.h: a string that grows. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "base/alloc.h"

/* Empty when zeroed. After any addition, its items end in a null byte. */
typedef ARRAY(char) Text;

[[gnu::format(printf, 2, 3)]] void text_add(Text *text, const char *format, ...);

#endif
