#include "tableau/lifting/strand.h"

#include <stdlib.h>

StrandCells strand_cells;

/* When all the strands that came of a split are one again, its condition is the one from before. That needs no gate. */
typedef struct {
    size_t parent; /* 0 is the root of all */
    Term before, condition, if_so, if_not;
    size_t strands;
    bool is_broken; /* some of its states have gone elsewhere, other than to doubt */
} Split;

static ARRAY(Split) splits;
static ARRAY(Strand *) waiting; /* the earliest last */
static ARRAY(Strand *) spare;

static Strand *new_strand(void) { return spare.count ? spare.items[--spare.count] : alloc_zeroed(1, sizeof(Strand)); }

Strand *strands_open(void) {
    while (waiting.count)
        ARRAY_PUSH(spare, waiting.items[--waiting.count]);
    splits.count = strand_cells.count = 0;
    ARRAY_PUSH(splits, (Split){.is_broken = true});
    Strand *strand = new_strand();
    *strand = (Strand){.at.stack = STRAND_STACK_TOP, .when = term_constant(1), .cells = strand->cells};
    strand->cells.count = 0;
    return strand;
}

Piece *strand_cell(Strand *strand, size_t index) {
    for (size_t next; (next = strand->cells.count / sizeof(Word)) <= index; strand->cells.count += sizeof(Word)) {
        ARRAY_RESERVE(strand->cells, strand->cells.count + sizeof(Word));
        memcpy(strand->cells.items + strand->cells.count, strand_cells.items[next].first, sizeof(Word) * sizeof(Piece));
    }
    return strand->cells.items + index * sizeof(Word);
}

static void count_strands(size_t split, int change) {
    for (; split; split = splits.items[split].parent)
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
    Strand *twin = new_strand();
    __auto_type cells = twin->cells;
    ARRAY_RESERVE(cells, strand->cells.count + 1);
    for (cells.count = 0; cells.count < strand->cells.count; cells.count++)
        cells.items[cells.count] = strand->cells.items[cells.count];
    *twin = *strand;
    twin->cells = cells;
    count_strands(twin->split, 1);
    netlist_effort += 1000;
    return twin;
}

Strand *strand_fork(Strand *strand) {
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
    Processor *own = &strand->processor, *others = &other->processor;
    pieces_blend((Piece *)own, (Piece *)others, offsetof(Processor, stack) / sizeof(Piece), is_other);
    pieces_blend(own->stack + STRAND_STACK - used, others->stack + STRAND_STACK - used, used, is_other);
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
    netlist_effort += 2000;
}

/* Shorter sequences of choices come first, then earlier code; and a call comes before what follows it. */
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
    if (order == 0) {
        merge(waiting.items[place - 1], strand);
        ARRAY_PUSH(spare, strand);
        return;
    }
    ARRAY_RESERVE(waiting, waiting.count + 1);
    memmove(waiting.items + place + 1, waiting.items + place, (waiting.count++ - place) * sizeof(Strand *));
    waiting.items[place] = strand;
}

void strands_give(Strand *strand) {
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
    ARRAY_PUSH(spare, strand);
}

Strand *strands_take(void) {
    if (!waiting.count)
        return NULL;
    Strand *strand = waiting.items[--waiting.count];
    mend(strand);
    return strand;
}

typedef enum { NEITHER, NEVER, ALWAYS, EITHER } Truth;

static Truth truth_of(const Strand *strand, Term condition) {
    Word values[BYTE_VALUES];
    size_t count = knowledge_values(&strand->knowledge, condition, values);
    return count == 0 ? NEITHER : count > 1 ? EITHER : values[0] ? ALWAYS : NEVER;
}

void strand_require(Strand *strand, Term condition) {
    Truth truth = truth_of(strand, condition);
    if (truth == EITHER) {
        netlist_doubt(term_wire(term_apply(OP_AND, strand->when, term_not(condition))));
        knowledge_assume(&strand->knowledge, condition);
    } else if (truth != ALWAYS) {
        strand_lose(strand);
    }
}

bool strand_decide(Strand *strand, Term condition, Strand **rest) {
    Truth truth = truth_of(strand, condition);
    *rest = NULL;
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

Word strand_settle(Strand *strand, Term term) {
    Word values[BYTE_VALUES];
    if (!knowledge_values(&strand->knowledge, term, values) || term_meaning(term)->in_frame) {
        strand_lose(strand);
        return 0;
    }
    Strand *rest;
    strand_decide(strand, term_is(term, values[0]), &rest);
    if (rest)
        strands_give(rest);
    return values[0];
}

void strand_set_stack(Strand *strand, Term pointer) {
    const Meaning *meaning = pointer ? term_meaning(pointer) : NULL;
    if (!meaning || meaning->count != 1 || !meaning->in_frame || STRAND_STACK_TOP - meaning->values[0] > STRAND_STACK) {
        strand_lose(strand);
        return;
    }
    for (; strand->at.stack < meaning->values[0]; strand->at.stack++)
        strand->processor.stack[STRAND_STACK - (STRAND_STACK_TOP - strand->at.stack)] = 0;
    strand->at.stack = meaning->values[0];
    pieces_write(strand->processor.registers[RSP], sizeof(Word), pointer);
}
