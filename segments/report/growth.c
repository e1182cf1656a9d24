#include "report/growth.h"

#include <stdlib.h>

#include "machine/context.h"
#include "machine/heap/heap.h"
#include "report/state/parts.h"

typedef struct {
    const char *address;
    char *name;
} Search;

static void search_variable(const Variable *variable, void *context) {
    Search *search = context;
    size_t offset = (uintptr_t)search->address - (uintptr_t)variable->address;
    if (search->name || offset >= variable->size)
        return;
    Text path = {};
    if (variable->function)
        text_add(&path, "%s::", variable->function);
    text_add(&path, "%s", variable->name ? variable->name : "(unnamed)");
    parts_find((Portion){variable->type, .size = variable->size}, offset, nullptr, &path);
    search->name = path.items;
}

/* Blocks have no names that last from state to state. */
static char *name_in_heap(const char *address) {
    HeapBlock block;
    if (!heap_block_at((uintptr_t)address, &block) || !block.type || !block.type->size || !block.type->name)
        return alloc_printf("part of a heap block");
    Text path = {};
    text_add(&path, "(a heap %s)", block.type->name);
    parts_find((Portion){block.type, .size = block.type->size}, (size_t)(address - block.start) % block.type->size,
               nullptr, &path);
    return path.items;
}

/* Null for what is the machine's own, such as a block's header or a property's segment. */
static char *name_of(CellId cell) {
    Actor actor = machine_cell_actor(cell);
    if (actor >= 0)
        return actor < MAX_TASKS ? alloc_printf("the segment and arguments, or the stack, of task %d", actor) : nullptr;
    Search search = {machine_address(cell), nullptr};
    if (heap_contains(search.address))
        return name_in_heap(search.address);
    const Variable *variable = types_variable_at(search.address);
    if (variable)
        search_variable(variable, &search);
    else
        machine_locals(search_variable, &search);
    if (!search.name && (uintptr_t)search.address - CONTEXT_MAIN_STACK < CONTEXT_STACK_SIZE)
        return alloc_printf("a local of main");
    return search.name;
}

void growth_offer(Report *report, CellId cell, uint64_t values) {
    Growth *list = report->growth;
    size_t at = COUNT_OF(report->growth) - 1;
    char *name = values > list[at].values ? name_of(cell) : nullptr;
    if (!name)
        return;
    free(list[at].name);
    for (; at > 0 && list[at - 1].values < values; at--)
        list[at] = list[at - 1];
    list[at] = (Growth){name, values};
}
