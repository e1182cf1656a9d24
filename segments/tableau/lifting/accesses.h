/* accesses.h: a strand's loads and stores. They may reach the live part of its stack, constants, and the cells of
 * static variables that some step has touched. The machine would allow all of those; states that go elsewhere are
 * doubted. */
#ifndef TABLEAU_LIFTING_ACCESSES_H
#define TABLEAU_LIFTING_ACCESSES_H

#include "tableau/lifting/strand.h"

enum { ACCESSES_WIDEST = 512 }; /* bytes in one access */

constexpr Word ACCESSES_ARGUMENTS = STRAND_STACK_TOP - ACCESSES_WIDEST; /* where those of the segment lie */

void accesses_open(Actor actor);

/* An access that no state may make loses the strand, and loads unknown pieces. */
void accesses_check(Strand *strand, Term address, size_t size, bool writes);
void accesses_load(Strand *strand, Term address, Piece *pieces, size_t size);
void accesses_store(Strand *strand, Term address, const Piece *pieces, size_t size);

void accesses_push(Strand *strand, const Piece pieces[sizeof(Word)]);
void accesses_pop(Strand *strand, Piece pieces[sizeof(Word)]);

/* At the end of a step: passes what it has written to fields_change, or requires that it has changed nothing. */
void accesses_commit(Strand *strand);
void accesses_require_unchanged(Strand *strand);

#endif
