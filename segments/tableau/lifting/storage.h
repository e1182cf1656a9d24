/* storage.h: a strand's loads and stores. They may reach the live part of its stack, constants, and the cells of static
 * variables that some step has touched. The machine would allow all of those; states that go elsewhere are doubted. */
#ifndef TABLEAU_LIFTING_STORAGE_H
#define TABLEAU_LIFTING_STORAGE_H

#include "tableau/lifting/strand.h"

enum { STORAGE_WIDEST = 512 }; /* bytes in one access */

void storage_open(Actor actor);

void storage_check(Strand *strand, Term address, size_t size, bool writes);
void storage_load(Strand *strand, Term address, Piece *pieces, size_t size);
void storage_store(Strand *strand, Term address, const Piece *pieces, size_t size);

void storage_push(Strand *strand, const Piece pieces[sizeof(Word)]);
void storage_pop(Strand *strand, Piece pieces[sizeof(Word)]);

/* At the end of a step: passes what it has written to fields_change, or requires that it has changed nothing. */
void storage_commit(Strand *strand);
void storage_require_unchanged(Strand *strand);

#endif
