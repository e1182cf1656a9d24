#include "report/state/picture.h"

#include <stdlib.h>
#include <string.h>

#include "base/intern.h"
#include "machine/heap/heap.h"
#include "machine/stacks/frames.h"

constexpr uint64_t TOKEN_MARK = 0xcbc7e9a5d3;
enum { WORD = 8, TOKEN_BITS = 24, ADDRESS_BITS = 48 };

Picture picture;
static Objects all, by_serial;
static InternTable links;
static size_t walks;
static const Type bytes_type = {.kind = TYPE_BYTES, .name = "bytes"};

static uint64_t word_at(const char *bytes) {
    uint64_t word;
    memcpy(&word, bytes, WORD);
    return word;
}

static uintptr_t untagged(uint64_t word) { return word & ((UINT64_C(1) << ADDRESS_BITS) - 1); }

static void touch(Object *object) {
    if (!object->is_touched)
        ARRAY_PUSH(picture.touched, object);
    object->is_touched = true;
}

static Object *new_object(ObjectKind kind, char *name, const Type *type, size_t size) {
    Object *object = alloc_zeroed(1, sizeof *object);
    *object = (Object){kind, name, {type ? type : &bytes_type, 0, size, 0, 0}, .is_new = true};
    object->before = alloc_zeroed(size + 1, 1);
    object->now = alloc_zeroed(size + 1, 1);
    ARRAY_PUSH(all, object);
    touch(object);
    return object;
}

static void set_block_type(Object *block, const Type *type) {
    if (!type || !type->size || type->kind == TYPE_BYTES || (type->size > block->whole.size && !block->freed))
        return;
    free(block->name);
    block->name = alloc_printf("%s#%u", type->name ? type->name : "block", block->serial);
    for (char *space = block->name; (space = strchr(space, ' '));)
        *space = '_';
    block->array = (Type){TYPE_ARRAY, nullptr, block->whole.size, type, .count = block->whole.size / type->size};
    block->whole.type = block->array.count > 1 && !type->open ? &block->array : type;
}

static Object *object_of(const HeapBlock *block) {
    while (by_serial.count <= block->serial)
        ARRAY_PUSH(by_serial, nullptr);
    Object **object = &by_serial.items[block->serial];
    if (!*object) {
        *object = new_object(OBJECT_BLOCK, alloc_printf("bytes#%u", block->serial), nullptr, block->size);
        (*object)->serial = block->serial;
        (*object)->freed = block->freed;
        set_block_type(*object, block->type);
    }
    return *object;
}

static bool block_at(uint64_t word, HeapBlock *block) {
    return word && heap_contains((const void *)untagged(word)) && heap_block_at(word, block);
}

uint64_t picture_token(uint64_t word) {
    HeapBlock block;
    if (!block_at(word, &block))
        return word;
    Link link = {object_of(&block), (int64_t)(untagged(word) - (uintptr_t)block.start), word >> ADDRESS_BITS};
    return (TOKEN_MARK << TOKEN_BITS) + intern(&links, &link, sizeof link);
}

bool picture_link(uint64_t word, Link *link) {
    uint64_t id = word - (TOKEN_MARK << TOKEN_BITS);
    if (id == 0 || id > links.strings.count)
        return false;
    memcpy(link, intern_bytes(&links, (uint32_t)id), sizeof *link);
    return true;
}

/* Copies some bytes anew, with every pointer that overlaps them. */
static void copy(Object *object, size_t from, size_t end) {
    size_t size = object->whole.size, kept = 0;
    Span span = {from, end < size ? end : size};
    if (span.from >= span.end)
        return;
    ARRAY_EACH(link, object->links) {
        if (*link + WORD <= from || *link >= end) {
            object->links.items[kept++] = *link;
            continue;
        }
        span.from = *link < span.from ? *link : span.from;
        span.end = *link + WORD > span.end ? *link + WORD : span.end;
    }
    object->links.count = kept;
    memcpy(object->now + span.from, object->address + span.from, span.end - span.from);
    for (size_t at = from < WORD ? 0 : from - WORD + 1; at < end && at + WORD <= size; at++) {
        uint64_t word = word_at(object->address + at), token = picture_token(word);
        if (token == word)
            continue;
        memcpy(object->now + at, &token, WORD);
        ARRAY_PUSH(object->links, at);
        span.from = at < span.from ? at : span.from;
        span.end = at + WORD > span.end ? at + WORD : span.end;
        at += WORD - 1;
    }
    ARRAY_PUSH(object->spans, span);
    touch(object);
}

static void place(Object *object, const char *address) {
    object->address = address;
    copy(object, 0, object->whole.size);
}

static Object *new_variable(ObjectKind kind, const Variable *variable) {
    bool is_qualified = kind == OBJECT_VARIABLE && variable->function;
    char *name = alloc_printf("%s%s%s", is_qualified ? variable->function : "", is_qualified ? "::" : "",
                              variable->name ? variable->name : "(unnamed)");
    return new_object(kind, name, variable->type, variable->size);
}

static void copy_local(const Variable *local, void *earlier) {
    Object *object = nullptr;
    if (!local->name || strncmp(local->name, "__", 2) == 0) /* such as a temporary of an atomic macro */
        return;
    ARRAY_EACH(old, *(Objects *)earlier)
        if ((*old)->address == local->address && (*old)->whole.type == local->type &&
            strcmp((*old)->name, local->name) == 0)
            object = *old;
    ARRAY_PUSH(picture.locals, object ? object : new_variable(OBJECT_LOCAL, local));
    place(picture.locals.items[picture.locals.count - 1], local->address);
}

static void copy_locals(void) {
    Objects earlier = picture.locals;
    picture.locals = (Objects){};
    machine_locals(copy_local, &earlier);
    free(earlier.items);
}

static void copy_arguments(Actor actor) {
    const Continuation *next = machine_continuation(actor);
    Object **object = &picture.arguments[actor];
    if (!next || !next->size) {
        *object = nullptr;
        return;
    }
    const Type *type = next->suspended ? nullptr : machine_argument_type(next->segment);
    if (!*object || (*object)->whole.type != (type ? type : &bytes_type) || (*object)->whole.size != next->size)
        *object = new_object(OBJECT_ARGUMENTS, alloc_printf("%s", ""), type, next->size);
    place(*object, next->arguments);
}

static void mark_freed(Object *block) {
    block->freed = true;
    touch(block);
}

static void type_by_pointer(Object *block, const Object *holder, size_t offset) {
    Text path = {};
    Portion pointer = parts_find(holder->whole, offset, nullptr, &path);
    if (pointer.type->kind == TYPE_POINTER)
        set_block_type(block, pointer.type->target);
    free(path.items);
}

/* A renaming can give a pointer another target and leave its bits alone, so each is looked up again. */
static void follow_links(Object *holder) {
    for (size_t i = 0; i < holder->links.count; i++) {
        size_t at = holder->links.items[i];
        uint64_t word = word_at(holder->address + at), token = picture_token(word);
        if (token != word_at(holder->now + at)) {
            memcpy(holder->now + at, &token, WORD);
            ARRAY_PUSH(holder->spans, (Span){at, at + WORD});
            touch(holder);
        }
        HeapBlock block;
        if (!block_at(word, &block))
            continue;
        Object *object = object_of(&block);
        if (object->whole.type == &bytes_type && untagged(word) - (uintptr_t)block.start < WORD)
            type_by_pointer(object, holder, at);
        if (object->reached == walks)
            continue;
        object->reached = walks;
        ARRAY_PUSH(picture.blocks, object);
        if (block.freed)
            mark_freed(object);
        else if (object->address != block.start)
            place(object, block.start);
    }
}

static void walk_heap(void) {
    Objects earlier = picture.blocks;
    picture.blocks = (Objects){};
    walks++;
    ARRAY_EACH(variable, picture.variables)
        follow_links(*variable);
    ARRAY_EACH(local, picture.locals)
        follow_links(*local);
    for (Actor task = 0; task < machine_task_count(); task++) {
        copy_arguments(task);
        if (picture.arguments[task])
            follow_links(picture.arguments[task]);
    }
    for (size_t i = 0; i < picture.blocks.count; i++)
        if (!picture.blocks.items[i]->freed)
            follow_links(picture.blocks.items[i]);
    ARRAY_EACH(block, earlier)
        if ((*block)->reached != walks)
            mark_freed(*block);
    free(earlier.items);
}

/* Makes the last step a thing of the past. */
static void settle(void) {
    ARRAY_EACH(touched, picture.touched) {
        Object *object = *touched;
        ARRAY_EACH(span, object->spans)
            memcpy(object->before + span->from, object->now + span->from, span->end - span->from);
        object->spans.count = 0;
        object->is_new = object->is_touched = false;
        object->was_freed = object->freed;
    }
    picture.touched.count = 0;
}

static void discard(void) {
    ARRAY_EACH(object, all) {
        free((*object)->name);
        free((*object)->before);
        free((*object)->now);
        free((*object)->spans.items);
        free((*object)->links.items);
        free(*object);
    }
    all.count = by_serial.count = 0;
    picture.variables.count = picture.locals.count = picture.blocks.count = picture.touched.count = 0;
    memset(picture.arguments, 0, sizeof picture.arguments);
    intern_free(&links);
    links = (InternTable){};
}

void picture_take(void) {
    discard();
    size_t count;
    const Variable *variables = types_variables(&count);
    for (size_t i = 0; i < count; i++) {
        ARRAY_PUSH(picture.variables, new_variable(OBJECT_VARIABLE, &variables[i]));
        place(picture.variables.items[i], variables[i].address);
    }
    copy_locals();
    walk_heap();
    settle();
}

Object *picture_object_at(const void *address) {
    size_t count;
    const Variable *variable = types_variable_at(address);
    if (variable)
        return picture.variables.items[variable - types_variables(&count)];
    ARRAY_EACH(local, picture.locals)
        if ((uintptr_t)address - (uintptr_t)(*local)->address < (*local)->whole.size)
            return *local;
    return nullptr;
}

bool picture_shows(const Object *object) {
    return object->kind != OBJECT_ARGUMENTS && !object->freed && !strstr(object->name, "cbc__") &&
           !strstr(object->name, "__func__") && !strstr(object->name, "__PRETTY_FUNCTION__");
}

void picture_each(void (*visit)(const Object *object, void *context), void *context) {
    const Objects *groups[] = {&picture.variables, &picture.locals, &picture.blocks};
    for (size_t i = 0; i < COUNT_OF(groups); i++)
        ARRAY_EACH(object, *groups[i])
            if (picture_shows(*object))
                visit(*object, context);
}

void picture_walk(const Object *object, PartVisitor *visit, void *context) {
    Text path = {};
    text_add(&path, "%s", object->name);
    parts_walk(object->whole, 0, object->whole.size, &path, visit, context);
    free(path.items);
}

/* A cell has at most a word. On main's stack, it may hold several locals. */
static void copy_cell(const char *address) {
    HeapBlock block;
    bool in_heap = block_at((uintptr_t)address, &block);
    if (in_heap && (block.freed || object_of(&block)->address != block.start))
        return; /* the walk of the heap copies what is new or has moved */
    Object *object = in_heap ? object_of(&block) : types_variable_at(address) ? picture_object_at(address) : nullptr;
    if (object) {
        copy(object, (size_t)(address - object->address), (size_t)(address - object->address) + WORD);
        return;
    }
    ARRAY_EACH(local, picture.locals) {
        intptr_t offset = (intptr_t)address - (intptr_t)(*local)->address;
        if (offset > -WORD)
            copy(*local, offset < 0 ? 0 : (size_t)offset, (size_t)(offset + WORD));
    }
}

void picture_advance(Actor actor, const Step *step) {
    settle();
    if (actor == ACTOR_MAIN || frames_in_use)
        copy_locals();
    ARRAY_EACH(change, step->changes) {
        Actor owner = machine_cell_actor(change->cell);
        if (owner < 0)
            copy_cell(machine_address(change->cell));
        else if (owner < MAX_TASKS)
            copy_arguments(owner);
    }
    if (by_serial.count && (step->opaque || actor == ACTOR_MAIN || frames_in_use))
        walk_heap();
}
