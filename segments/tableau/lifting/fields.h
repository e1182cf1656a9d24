/* fields.h: between the cells of a step that is being lifted, and their bits in the packed state.
 * The dictionaries are taken as they are now. A state with any later value, before or after the step, is doubted. */
#ifndef TABLEAU_LIFTING_FIELDS_H
#define TABLEAU_LIFTING_FIELDS_H

#include "tableau/lifting/strand.h"

void fields_open(void);

/* How many numbers a cell's values have, and the value of one. A cell that has never changed has just the number 0. */
size_t fields_count(CellId cell);
uint64_t fields_decode(CellId cell, Word number);

/* A cell's number and its value in the source state. */
Term fields_number(CellId cell);
Term fields_value(CellId cell);

/* The number of a value that a strand leaves in a cell. */
Term fields_encode(Strand *strand, CellId cell, Term value);

/* The target of an exit: its cells' new numbers, and then the exit itself, unless the strand has been lost. */
void fields_change(Strand *strand, CellId cell, Term number);
void fields_add_exit(const Strand *strand, Label label);

#endif
