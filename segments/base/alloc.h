/* alloc.h: allocation that does not return on failure, and arrays that grow. */
#ifndef BASE_ALLOC_H
#define BASE_ALLOC_H

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Called when memory runs out, and must not return. The default says so and exits with status 2. */
extern void (*alloc_on_failure)(void);

/* Calls alloc_on_failure, for memory that comes from elsewhere too. */
[[noreturn]] void alloc_failed(void);

void *alloc_zeroed(size_t count, size_t size);
void *alloc_resize(void *block, size_t count, size_t size);
[[gnu::format(printf, 1, 2)]] char *alloc_printf(const char *format, ...);

/* An array that is empty when zeroed. Growing it moves its items. If that fails, it stays as it was. */
#define ARRAY(Item)             \
    struct {                    \
        Item *items;            \
        size_t count, capacity; \
    }

#define ARRAY_RESERVE(array, wanted)                                                                        \
    ((size_t)(wanted) <= (array).capacity                                                                   \
         ? (void)0                                                                                          \
         : (void)((array).items = alloc_resize((array).items, 2 * (size_t)(wanted), sizeof *(array).items), \
                  (array).capacity = 2 * (size_t)(wanted)))

#define ARRAY_PUSH(array, ...) \
    (ARRAY_RESERVE(array, (array).count + 1), (array).items[(array).count] = (__VA_ARGS__), (void)(array).count++)

#define ARRAY_EACH(item, array) \
    for (typeof(&*(array).items) item = (array).items; (size_t)(item - (array).items) < (array).count; item++)

#endif
