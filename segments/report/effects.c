#include "report/effects.h"

#include <stdlib.h>
#include <string.h>

#include "report/state/holders.h"
#include "report/state/notation.h"

static bool alive[MAX_TASKS];

void effects_begin(void) {
    picture_take();
    for (Actor task = 0; task < MAX_TASKS; task++)
        alive[task] = task < machine_task_count() && machine_continuation(task);
}

typedef struct {
    const Object *object;
    Move *move;
} Comparison;

static bool compare(Portion part, const char *path, void *context) {
    const Comparison *comparison = context;
    const Object *object = comparison->object;
    if (!parts_is_leaf(part))
        return true;
    if (memcmp(object->before + part.offset, object->now + part.offset, part.size) == 0)
        return false;
    Text from = {}, to = {};
    notation_value(&from, object, part, BEFORE_STEP);
    notation_value(&to, object, part, AFTER_STEP);
    if (strcmp(from.items, to.items) != 0) { /* else only padding differs, or another bit-field */
        ARRAY_PUSH(comparison->move->changed, (Difference){alloc_printf("%s", path), from.items, to.items});
    } else {
        free(from.items);
        free(to.items);
    }
    return false;
}

static int by_start(const void *left, const void *right) {
    const Span *a = left, *b = right;
    return (a->from > b->from) - (a->from < b->from);
}

/* Spans that one leaf could reach across are compared as one, so that no leaf is listed twice. */
static void note_differences(Move *move, Object *object) {
    if (!object->spans.count)
        return;
    qsort(object->spans.items, object->spans.count, sizeof(Span), by_start);
    Text path = {};
    text_add(&path, "%s", object->name);
    for (size_t i = 0; i < object->spans.count;) {
        Span span = object->spans.items[i++];
        for (; i < object->spans.count && object->spans.items[i].from < span.end + PARTS_MAX_LEAF; i++)
            span.end = object->spans.items[i].end > span.end ? object->spans.items[i].end : span.end;
        if (memcmp(object->before + span.from, object->now + span.from, span.end - span.from) != 0)
            parts_walk(object->whole, span.from, span.end, &path, compare, &(Comparison){object, move});
    }
    free(path.items);
}

static void note_spawns(Move *move, const Step *step) {
    ARRAY_EACH(change, step->changes) {
        Actor task = machine_cell_actor(change->cell);
        if (task < 0 || task >= MAX_TASKS)
            continue;
        const Continuation *next = machine_continuation(task);
        if (next && !alive[task]) {
            char *arguments = notation_arguments(task);
            ARRAY_PUSH(move->events, next->kind == TASK_MAIN_THREAD ? alloc_printf("goes on as task %d", task)
                                                                    : alloc_printf("spawns task %d at %s(%s)", task,
                                                                                   next->segment->name, arguments));
            free(arguments);
        }
        alive[task] = next;
    }
}

void effects_note(Move *move, const Step *step) {
    picture_advance(move->actor, step);
    ARRAY_EACH(touched, picture.touched) {
        Object *object = *touched;
        if (object->kind == OBJECT_BLOCK && object->is_new)
            ARRAY_PUSH(move->events, alloc_printf("allocates %s", object->name));
        if (object->freed && !object->was_freed)
            ARRAY_PUSH(move->events, alloc_printf("frees %s", object->name));
        if (picture_shows(object))
            note_differences(move, object);
    }
    note_spawns(move, step);
}

static char *name_of(const void *address, size_t size) {
    Text text = {};
    notation_pointer(&text, picture_token((uintptr_t)address), &(Type){TYPE_STRUCT, .size = size}, AFTER_STEP);
    if (text.items[0] == '&')
        memmove(text.items, text.items + 1, text.count);
    return text.items;
}

void effects_note_wait(Waiter *waiter, const Step *step) {
    free(waiter->mutex);
    free(waiter->cond);
    waiter->mutex = step->mutex ? name_of(step->mutex, sizeof(cbc_mutex)) : nullptr;
    waiter->cond = step->cond ? name_of(step->cond, sizeof(cbc_cond)) : nullptr;
    waiter->holder = step->mutex ? machine_holder(((const cbc_mutex *)step->mutex)->holder) : -1;
    waiter->joins = step->joins;
    waiter->operation = step->operation;
}

typedef struct {
    const Object *object;
    Violation *violation;
    const char *path;
} Inventory;

static void note_holder(int holder, void *context) {
    const Inventory *inventory = context;
    ARRAY_PUSH(inventory->violation->holdings, (Holding){machine_holder(holder), alloc_printf("%s", inventory->path)});
}

static bool note_holding(Portion part, const char *path, void *context) {
    Inventory *inventory = context;
    const Type *type = part.type;
    inventory->path = path;
    if (holders_is_lock(type)) {
        holders_each(type, inventory->object->address + part.offset, note_holder, inventory);
        return false;
    }
    while (type->kind == TYPE_ARRAY)
        type = type->target;
    return type->kind == TYPE_STRUCT || holders_is_lock(type);
}

static void search_for_mutexes(const Object *object, void *violation) {
    picture_walk(object, note_holding, &(Inventory){object, violation, nullptr});
}

void effects_note_holdings(Violation *violation) { picture_each(search_for_mutexes, violation); }

static void add_access(Text *text, const Violation *violation, RacingAccess access, const char *read,
                       const char *write) {
    Place place = types_place(access.code);
    text_add(text, "task %d %s at %s:%d, holding ", access.task, access.writes ? write : read,
             place.file ? place.file : "?", place.line);
    const char *separator = "";
    ARRAY_EACH(holding, violation->holdings) {
        if (holding->holder == access.task) {
            text_add(text, "%s%s", separator, holding->mutex);
            separator = " and ";
        }
    }
    text_add(text, "%s", *separator ? "" : "no lock");
}

void effects_note_race(Violation *violation, const Race *race) {
    machine_show_frames();
    effects_note_holdings(violation);
    Text text = {};
    char *name = name_of(race->address, race->size);
    text_add(&text, "on %s: ", name);
    add_access(&text, violation, race->earlier, "read it", "wrote it");
    text_add(&text, "; ");
    add_access(&text, violation, race->later, "reads it", "writes it");
    snprintf(violation->fault.message, sizeof violation->fault.message, "%s", text.items);
    free(name);
    free(text.items);
}
