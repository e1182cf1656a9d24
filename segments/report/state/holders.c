#include "report/state/holders.h"

#include <stdlib.h>
#include <string.h>

#include "base/basics.h"
#include "threads/objects.h"

typedef enum { NO_OBJECT, MUTEX, READ_WRITE_LOCK, WAITING_ROOM, SEMAPHORE } Kind;

static Kind kind_of(const Type *type) {
    static const struct {
        const char *name;
        Kind kind;
    } kinds[] = {{"cbc_mutex", MUTEX},
                 {"pthread_mutex_t", MUTEX},
                 {"pthread_rwlock_t", READ_WRITE_LOCK},
                 {"pthread_cond_t", WAITING_ROOM},
                 {"pthread_barrier_t", WAITING_ROOM},
                 {"sem_t", SEMAPHORE}};
    for (size_t i = 0; i < COUNT_OF(kinds) && type->name && (type->kind == TYPE_STRUCT || type->kind == TYPE_UNION);
         i++)
        if (strcmp(type->name, kinds[i].name) == 0)
            return kinds[i].kind;
    return NO_OBJECT;
}

bool holders_is_lock(const Type *type) { return kind_of(type) != NO_OBJECT; }

void holders_each(const Type *type, const char *bytes, void (*visit)(int holder, void *context), void *context) {
    Kind kind = kind_of(type);
    ReadWriteLock lock = {};
    if (kind == MUTEX || kind == READ_WRITE_LOCK)
        memcpy(&lock, bytes, least(type->size, kind == MUTEX ? sizeof lock.writer : sizeof lock));
    if (lock.writer.holder)
        visit(lock.writer.holder, context);
    for (int i = 0; i < lock.count && i < MAX_READERS; i++)
        visit(lock.readers[i], context);
}

static void add_holder(int holder, void *text) {
    if (holder > 0)
        text_add(text, " task %d,", holder - 1);
    else
        text_add(text, " main,");
}

void holders_describe(Text *text, const Type *type, const char *bytes) {
    int first = 0;
    memcpy(&first, bytes, least(type->size, sizeof first));
    if (kind_of(type) == SEMAPHORE) {
        text_add(text, "%d", first);
    } else if (kind_of(type) == WAITING_ROOM) {
        text_add(text, first < 0 ? "destroyed" : "%d waiting", first);
    } else {
        Text holders = {};
        holders_each(type, bytes, add_holder, &holders);
        if (holders.count)
            text_add(text, "%s by%.*s", first ? "held" : "read", (int)strlen(holders.items) - 1, holders.items);
        else
            text_add(text, "free");
        free(holders.items);
    }
}
