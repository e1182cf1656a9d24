/* netlist.h: the one circuit that is being built. Equal gates are made once, and those that nothing needs are dropped.
 */
#ifndef TABLEAU_CIRCUITS_NETLIST_H
#define TABLEAU_CIRCUITS_NETLIST_H

#include "tableau/circuits/circuit.h"

typedef uint32_t Wire; /* a gate's output, from 1 */

void netlist_open(void);

/* The gate's inputs are wires, or 0. Its table is copied; that of GATE_FIND is `constant` distinct words, from 0. */
Wire netlist_add(Gate gate);

static inline Wire netlist_bytes(Operator op, Wire a, Wire b) {
    return netlist_add((Gate){GATE_BYTES, op, .a = a, .b = b});
}

/* The circuit doubts the lanes where this wire's lowest bit is set. */
void netlist_doubt(Wire wire);

/* The circuit is wrong once this cell gains a bit. */
void netlist_rely_on(CellId cell);

/* Starts an exit, and changes a byte of its targets. */
void netlist_exit(Label label, Wire taken);
void netlist_patch(size_t byte, Wire value);

/* About how many cycles building it has taken so far. Whatever helps to build it adds its own. */
extern size_t netlist_effort;

Circuit *netlist_close(void);

#endif
