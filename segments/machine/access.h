/* access.h: how code that runs on the program's behalf, such as the models of libc, tells the machine what it does.
 * A step is remembered by the bytes that it touches, so every byte must be declared before it is used: a missed read
 * is a false `valid`. Declaring too much only costs speed, unless it is out of bounds. */
#ifndef MACHINE_ACCESS_H
#define MACHINE_ACCESS_H

#include <stddef.h>

#include "machine/fault.h"

/* These end the step with a fault, and do not return, if the program may not touch the bytes. */
void access_read(const void *address, size_t size);
void access_write(void *address, size_t size);

/* The same for an atomic object or a lock, which orders the tasks that use it, and races only with plain accesses. */
void access_atomic(const void *address, size_t size, bool writes);

/* The same for what an operation uses before it releases anything, such as its attributes. It orders nothing, and is
 * not left open. A result comes after the operation, and is a plain write. */
void access_operand(const void *address, size_t size, bool writes);

/* Declares a string as read, up to its terminator or `limit` bytes, and gives its length as strnlen does. */
size_t access_string(const char *text, size_t limit);

/* The step may have read and written anything. */
void access_everything(void);

/* Whether main has yet to make its first choice or run its first task. Until then it may call anything. */
bool access_is_free(void);

/* Adds to what the step has printed. */
void access_print(const char *text, size_t size);

/* Ends the program, as exit does. */
[[noreturn]] void access_exit(int status);

#endif
