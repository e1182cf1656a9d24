/* resumption.h: an actor's continuation, as a lifted step starts from one and leaves another. Only those that the actor
 * has had so far are known, and of them only plain calls of a segment. */
#ifndef TABLEAU_LIFTING_RESUMPTION_H
#define TABLEAU_LIFTING_RESUMPTION_H

#include "tableau/lifting/strand.h"

/* Takes the first strand, and gives back one for each segment, at the segment's entry. */
void resumption_start(Strand *strand, Actor actor);

/* Sets the strand's next continuation to a call of a segment, with the arguments at an address; or to none. */
void resumption_stage(Strand *strand, const cbc__segment *segment, Term arguments);
void resumption_end(Strand *strand);

/* What cbc_at gives for a task and a segment's stub. */
Term resumption_is_at(Actor task, uintptr_t stub);

#endif
