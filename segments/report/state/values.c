#include "report/state/values.h"

#include <stdlib.h>
#include <string.h>

#include "report/state/notation.h"

typedef struct {
    const Object *object;
    PartVisitor *visit;
    Values *values;
    const char *name; /* that is looked for, or null for whole objects */
} Listing;

static void add_value(const Listing *listing, Portion part, const char *path) {
    Text text = {};
    notation_value(&text, listing->object, part, AFTER_STEP);
    ARRAY_PUSH(*listing->values, (Value){alloc_printf("%s", path), text.items});
}

static bool add_leaves(Portion part, const char *path, void *listing) {
    if (parts_is_leaf(part))
        add_value(listing, part, path);
    return !parts_is_leaf(part);
}

static bool add_named(Portion part, const char *path, void *context) {
    const Listing *listing = context;
    if (listing->name && strcmp(listing->name, path) != 0)
        return strncmp(listing->name, path, strlen(path)) == 0;
    add_value(listing, part, path);
    return false;
}

static void list_object(const Object *object, void *context) {
    Listing *listing = context;
    listing->object = object;
    picture_walk(object, listing->visit, listing);
}

static void list_state(Listing listing) {
    picture_take();
    picture_each(list_object, &listing);
}

void values_list(Values *values) { list_state((Listing){.visit = add_leaves, .values = values}); }
void values_list_objects(Values *values) { list_state((Listing){.visit = add_named, .values = values}); }

void values_free(Values *values) {
    ARRAY_EACH(value, *values) {
        free(value->path);
        free(value->text);
    }
    free(values->items);
    *values = (Values){};
}

bool values_print(FILE *out, const char *name) {
    Values values = {};
    list_state((Listing){.visit = add_named, .values = &values, .name = name});
    ARRAY_EACH(value, values)
        fprintf(out, "%s = %s\n", value->path, value->text);
    bool found = values.count || !name;
    values_free(&values);
    return found;
}

char *values_arguments(Actor actor) {
    picture_take();
    return notation_arguments(actor);
}
