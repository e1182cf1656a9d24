#include "tableau/lifting/strands.h"

#include <stdlib.h>

enum { MAX_WAITING = 512 };

/* When all the strands that came of a split are one again, its condition is the one from before. That needs no gate. */
typedef struct {
    size_t parent; /* 0 is the root of all */
    Term before, condition, if_so, if_not;
    size_t strands;
    bool is_broken; /* some of its states have gone elsewhere, other than to doubt */
} Split;

static ARRAY(Split) splits;
static ARRAY(Strand *) waiting; /* the earliest last */

static void discard(Strand *strand) {
    free(strand->cells.items);
    free(strand);
}

Strand *strands_open(void) {
    while (waiting.count) /* an attempt may have ended in the last lift */
        discard(waiting.items[--waiting.count]);
    splits.count = strand_cells.count = 0;
    ARRAY_PUSH(splits, (Split){.is_broken = true});
    Strand *strand = alloc_zeroed(1, sizeof *strand);
    strand->at.stack = STRAND_STACK_TOP;
    strand->when = term_constant(1);
    return strand;
}

static void count_strands(size_t split, int change) {
    for (; split; split = splits.items[split].parent, netlist_effort += 10)
        splits.items[split].strands += (size_t)change;
}

static void break_splits(size_t split, size_t up_to) {
    for (; split != up_to; split = splits.items[split].parent)
        splits.items[split].is_broken = true;
}

static void mend(Strand *strand) {
    for (Split *split; !(split = &splits.items[strand->split])->is_broken && split->strands == 1;) {
        strand->when = split->before;
        strand->split = split->parent;
    }
}

static Strand *copy(const Strand *strand) {
    Strand *twin = memcpy(alloc_resize(nullptr, 1, sizeof *twin), strand, sizeof *twin);
    twin->cells = (typeof(twin->cells)){};
    ARRAY_EACH(piece, strand->cells)
        ARRAY_PUSH(twin->cells, *piece);
    count_strands(twin->split, 1);
    netlist_effort += 1000 + strand->cells.count;
    return twin;
}

Strand *strands_fork(Strand *strand) {
    mend(strand);
    break_splits(strand->split, 0);
    return copy(strand);
}

static size_t common_split(size_t a, size_t b) {
    while (a != b)
        *(a > b ? &a : &b) = splits.items[a > b ? a : b].parent;
    return a;
}

/* What tells the second strand's states from the first's. */
static Term difference(const Strand *first, const Strand *second) {
    const Split *split = &splits.items[first->split];
    if (first->when == split->if_not && second->when == split->if_so)
        return split->condition;
    return first->when == split->if_so && second->when == split->if_not ? term_not(split->condition) : second->when;
}

static void merge(Strand *strand, Strand *other) {
    mend(strand);
    mend(other);
    Term is_other = difference(strand, other);
    size_t used = STRAND_STACK_TOP - strand->at.stack;
    pieces_blend((Piece *)&strand->processor, (Piece *)&other->processor, offsetof(Processor, stack) / sizeof(Piece),
                 is_other);
    pieces_blend(strand_stack_at(strand, strand->at.stack), strand_stack_at(other, other->at.stack), used, is_other);
    for (size_t i = 0; i * sizeof(Word) < strand->cells.count || i * sizeof(Word) < other->cells.count; i++)
        pieces_blend(strand_cell(strand, i), strand_cell(other, i), sizeof(Word), is_other);
    if (memcmp(&strand->flags, &other->flags, sizeof(Flags)) != 0)
        strand->flags.kind = FLAGS_UNKNOWN;
    knowledge_intersect(&strand->knowledge, &other->knowledge);

    size_t common = common_split(strand->split, other->split);
    break_splits(strand->split, common);
    break_splits(other->split, common);
    count_strands(strand->split = common, -1);
    strand->when = term_apply(OP_OR, strand->when, other->when);
    netlist_effort += 2000 + used + strand->cells.count;
}

/* A label comes before its extensions, then earlier code comes first; and a call comes before what follows it. */
static int compare(const Point *a, const Point *b) {
    if (a->label != b->label)
        return a->label < b->label ? -1 : 1;
    for (size_t i = 0; i <= a->depth && i <= b->depth; i++)
        if (a->code[i] != b->code[i])
            return a->code[i] < b->code[i] ? -1 : 1;
    return a->depth != b->depth ? b->depth - a->depth : memcmp(a, b, sizeof *a);
}

static void insert(Strand *strand) {
    size_t place = waiting.count;
    int order = -1;
    while (place && (order = compare(&waiting.items[place - 1]->at, &strand->at)) < 0)
        place--;
    netlist_effort += 10 * (waiting.count - place);
    if (order == 0) {
        merge(waiting.items[place - 1], strand);
        discard(strand);
        return;
    }
    ARRAY_RESERVE(waiting, waiting.count + 1);
    memmove(waiting.items + place + 1, waiting.items + place, (waiting.count++ - place) * sizeof(Strand *));
    waiting.items[place] = strand;
}

void strands_give(Strand *strand) {
    if (strand->fate == STRAND_LIVE && waiting.count == MAX_WAITING)
        strand_lose(strand);
    if (strand->fate == STRAND_LIVE) {
        insert(strand);
        return;
    }
    mend(strand);
    if (strand->fate == STRAND_LOST)
        netlist_doubt(term_wire(strand->when));
    else
        break_splits(strand->split, 0);
    count_strands(strand->split, -1);
    discard(strand);
}

Strand *strands_take(void) {
    if (!waiting.count)
        return nullptr;
    Strand *strand = waiting.items[--waiting.count];
    mend(strand);
    return strand;
}

bool strands_decide(Strand *strand, Term condition, Strand **rest) {
    Truth truth = strand_truth(strand, condition);
    *rest = nullptr;
    if (truth == NEITHER)
        strand_lose(strand);
    if (truth != EITHER)
        return truth == ALWAYS;
    Term negation = term_not(condition);
    Split split = {strand->split,
                   strand->when,
                   condition,
                   term_apply(OP_AND, strand->when, condition),
                   term_apply(OP_AND, strand->when, negation),
                   .strands = 1};
    strand->split = splits.count;
    ARRAY_PUSH(splits, split);
    *rest = copy(strand);
    strand->when = split.if_so;
    knowledge_assume(&strand->knowledge, condition);
    (*rest)->when = split.if_not;
    knowledge_assume(&(*rest)->knowledge, negation);
    return true;
}

Word strands_settle(Strand *strand, Term term) {
    Word values[BYTE_VALUES];
    if (!knowledge_values(&strand->knowledge, term, values) || term_meaning(term)->in_frame) {
        strand_lose(strand);
        return 0;
    }
    Strand *rest;
    strands_decide(strand, term_is(term, values[0]), &rest);
    if (rest)
        strands_give(rest);
    return values[0];
}
