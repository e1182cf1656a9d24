#include "tableau/lifting/strand.h"

StrandCells strand_cells;

Piece *strand_cell(Strand *strand, size_t index) {
    for (size_t next; (next = strand->cells.count / sizeof(Word)) <= index; strand->cells.count += sizeof(Word)) {
        ARRAY_RESERVE(strand->cells, strand->cells.count + sizeof(Word));
        memcpy(strand->cells.items + strand->cells.count, strand_cells.items[next].first, sizeof(Word) * sizeof(Piece));
    }
    return strand->cells.items + index * sizeof(Word);
}

Truth strand_truth(const Strand *strand, Term condition) {
    Word values[BYTE_VALUES];
    size_t count = knowledge_values(&strand->knowledge, condition, values);
    return count == 0 ? NEITHER : count > 1 ? EITHER : values[0] ? ALWAYS : NEVER;
}

void strand_require(Strand *strand, Term condition) {
    Truth truth = strand_truth(strand, condition);
    if (truth == EITHER) {
        netlist_doubt(term_wire(term_apply(OP_AND, strand->when, term_not(condition))));
        knowledge_assume(&strand->knowledge, condition);
    } else if (truth != ALWAYS) {
        strand_lose(strand);
    }
}

void strand_set_stack(Strand *strand, Term pointer) {
    const Meaning *meaning = pointer ? term_meaning(pointer) : nullptr;
    if (!meaning || meaning->count != 1 || !meaning->in_frame || STRAND_STACK_TOP - meaning->values[0] > STRAND_STACK) {
        strand_lose(strand);
        return;
    }
    for (; strand->at.stack < meaning->values[0]; strand->at.stack++)
        *strand_stack_at(strand, strand->at.stack) = 0;
    strand->at.stack = meaning->values[0];
    pieces_write(strand->processor.registers[RSP], sizeof(Word), pointer);
}
