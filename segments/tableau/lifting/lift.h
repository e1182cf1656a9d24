/* lift.h: making an actor's circuit, by following its machine code for all states at once. */
#ifndef TABLEAU_LIFTING_LIFT_H
#define TABLEAU_LIFTING_LIFT_H

#include "tableau/circuits/circuit.h"

/* The circuit for what the packing and the machine know now. It needs inspection_applies, and must run alone.
 * What is still open when netlist_effort passes the budget is left to doubt. */
Circuit *lift(Actor actor, size_t budget);

#endif
