/* pieces.h: the bytes of registers and memory while a step is lifted. Each is some byte of a term, so that moving data
 * about makes no term, and a value that is read as it was written is the same term again. */
#ifndef TABLEAU_LIFTING_PIECES_H
#define TABLEAU_LIFTING_PIECES_H

#include "tableau/lifting/terms.h"

typedef uint32_t Piece; /* a term times eight, plus the byte's place in it; 0 if it is unknown */

/* Of at most eight bytes. */
void pieces_write(Piece *pieces, size_t size, Term value);
Term pieces_read(const Piece *pieces, size_t size);

/* The same with only the bits of a mask, so that a byte without any may be unknown. */
Term pieces_read_masked(const Piece *pieces, size_t size, Word mask);

/* Has `pieces` become `others` where the condition holds. */
void pieces_blend(Piece *pieces, const Piece *others, size_t size, Term condition);

#endif
