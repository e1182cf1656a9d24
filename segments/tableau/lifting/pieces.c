#include "tableau/lifting/pieces.h"

void pieces_write(Piece *pieces, size_t size, Term value) {
    for (size_t i = 0; i < size; i++)
        pieces[i] = value ? value * (Piece)sizeof(Word) + (Piece)i : 0;
}

/* How many of the first pieces are consecutive bytes of one term. */
static size_t run_length(const Piece *pieces, size_t size) {
    size_t length = 1;
    while (length < size && pieces[length] == pieces[0] + length && pieces[length] % sizeof(Word))
        length++;
    return length;
}

Term pieces_read(const Piece *pieces, size_t size) {
    size_t length = run_length(pieces, size), skipped = pieces[0] % sizeof(Word);
    Term low = pieces[0] / sizeof(Word);
    if (skipped)
        low = term_with(OP_SHIFT_RIGHT, low, 8 * skipped);
    if (length < sizeof(Word))
        low = term_low(low, length);
    if (length == size)
        return low;
    return term_apply(OP_OR, low, term_with(OP_SHIFT_LEFT, pieces_read(pieces + length, size - length), 8 * length));
}

Term pieces_read_masked(const Piece *pieces, size_t size, Word mask) {
    Piece kept[sizeof(Word)];
    pieces_write(kept, sizeof(Word), term_constant(0));
    for (size_t i = 0; i < size; i++)
        if ((uint8_t)(mask >> 8 * i))
            kept[i] = pieces[i];
    return term_with(OP_AND, pieces_read(kept, size), mask);
}

void pieces_blend(Piece *pieces, const Piece *others, size_t size, Term condition) {
    for (size_t at = 0, length; at < size; at += length) {
        length = 1;
        if (pieces[at] == others[at])
            continue;
        length = run_length(others + at, run_length(pieces + at, size - at));
        Term other = pieces_read(others + at, length);
        pieces_write(pieces + at, length, term_select(condition, other, pieces_read(pieces + at, length)));
    }
}
