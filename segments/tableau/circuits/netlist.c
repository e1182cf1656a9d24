#include "tableau/circuits/netlist.h"

#include <stdlib.h>

size_t netlist_effort;

/* A Gate as it is interned: it has no padding, and its table is a number. */
typedef struct {
    GateKind kind;
    Operator op;
    int8_t shift, spare[5];
    Wire inputs[3];
    uint32_t table;
    Word constant;
} Node;

static InternTable nodes, doubts;
static Circuit *circuit; /* its offsets are wires, until it is closed */

void netlist_open(void) {
    intern_free(&nodes);
    intern_free(&doubts);
    circuit_free(circuit); /* an attempt may have ended while it was open */
    circuit = nullptr;
    circuit = alloc_zeroed(1, sizeof *circuit);
    netlist_effort = 0;
}

static size_t table_size(const Gate *gate) {
    return gate->kind == GATE_TABLE ? BYTE_VALUES : gate->constant * (gate->kind == GATE_CLASS ? 1 : sizeof(Word));
}

Wire netlist_add(Gate gate) {
    Node node = {gate.kind, gate.op, gate.shift, .inputs = {gate.a, gate.b, gate.c}, .constant = gate.constant};
    if (gate.table)
        node.table = intern(&circuit->tables, gate.table, table_size(&gate));
    netlist_effort += 100 + (gate.table ? table_size(&gate) : 0);
    return intern(&nodes, &node, sizeof node);
}

void netlist_doubt(Wire wire) {
    size_t known = doubts.strings.count;
    if (intern(&doubts, &wire, sizeof wire) > known)
        circuit->doubt = known ? netlist_bytes(OP_OR, circuit->doubt, wire) : wire;
}

void netlist_rely_on(CellId cell) { ARRAY_PUSH(circuit->cells, cell); }

void netlist_exit(Label label, Wire taken) { ARRAY_PUSH(circuit->exits, (Exit){.label = label, .taken = taken}); }

void netlist_patch(size_t byte, Wire value) {
    ARRAY_PUSH(circuit->exits.items[circuit->exits.count - 1].patches, (Patch){(uint32_t)byte, value});
}

/* Where a wire's column lies, and the last gate that reads it. */
typedef struct {
    Offset column;
    Wire last_reader; /* 0 if it is not needed */
} Use;

static Use *uses;
static ARRAY(Offset) spare_columns[2]; /* of bytes, and of words */

static const Node *node_of(Wire wire) { return intern_bytes(&nodes, wire); }
static bool is_input(const Node *node) { return node->kind == GATE_PLANE || node->kind == GATE_WORD; }

static void each_output(void (*visit)(uint32_t *output)) {
    visit(&circuit->doubt);
    ARRAY_EACH(exit, circuit->exits) {
        visit(&exit->taken);
        ARRAY_EACH(patch, exit->patches)
            visit(&patch->column);
    }
}

static void keep(uint32_t *output) { uses[*output].last_reader = UINT32_MAX; }
static void resolve(uint32_t *output) { *output = uses[*output].column; }

static void find_readers(void) {
    each_output(keep);
    for (Wire wire = (Wire)nodes.strings.count; wire; wire--)
        for (size_t i = 0; uses[wire].last_reader && i < 3; i++)
            if (!uses[node_of(wire)->inputs[i]].last_reader)
                uses[node_of(wire)->inputs[i]].last_reader = wire;
}

static Offset take_column(bool of_words) {
    if (spare_columns[of_words].count)
        return spare_columns[of_words].items[--spare_columns[of_words].count];
    Offset column = (Offset)circuit->room;
    circuit->room += of_words ? LANES * sizeof(Word) : LANES;
    return column;
}

static void release_inputs(Wire wire) {
    for (size_t i = 0; i < 3; i++) {
        Wire input = node_of(wire)->inputs[i];
        if (input && uses[input].last_reader == wire && !is_input(node_of(input))) {
            ARRAY_PUSH(spare_columns[gate_gives_words(node_of(input)->kind)], uses[input].column);
            uses[input].last_reader = 0;
        }
    }
}

static const Numbering *number_keys(const Word *keys, size_t count) {
    Numbering *numbering = alloc_zeroed(1, sizeof *numbering);
    numbering_open(numbering);
    for (size_t i = 1; i < count; i++)
        numbering_append(numbering, keys[i]);
    netlist_effort += 40 * count;
    return numbering;
}

static Offset place_gate(const Node *node) {
    const void *table = node->table ? intern_bytes(&circuit->tables, node->table) : nullptr;
    Gate gate = {node->kind,
                 node->op,
                 node->shift,
                 take_column(gate_gives_words(node->kind)),
                 uses[node->inputs[0]].column,
                 uses[node->inputs[1]].column,
                 uses[node->inputs[2]].column,
                 node->constant,
                 table && node->kind == GATE_FIND ? number_keys(table, node->constant) : table};
    ARRAY_PUSH(circuit->gates, gate);
    circuit->cycles += gate_cycles(&gate);
    return gate.out;
}

static Offset place_input(const Node *node) {
    uint32_t word = (uint32_t)(node->kind == GATE_WORD ? node->constant : node->constant / sizeof(Word));
    if (!circuit->words.count || circuit->words.items[circuit->words.count - 1] != word)
        ARRAY_PUSH(circuit->words, word);
    return node->kind == GATE_WORD ? bench_word(word) : bench_plane(node->constant);
}

/* A column is used again once its last reader has run, so that the working space stays in the cache. */
Circuit *netlist_close(void) {
    if (!circuit->doubt)
        circuit->doubt = netlist_add((Gate){.kind = GATE_FILL});
    uses = alloc_zeroed(nodes.strings.count + 1, sizeof *uses);
    find_readers();
    circuit->room = bench_word(packing.width);
    spare_columns[0].count = spare_columns[1].count = 0;
    for (Wire wire = 1; wire <= nodes.strings.count; wire++) {
        if (!uses[wire].last_reader)
            continue;
        uses[wire].column = is_input(node_of(wire)) ? place_input(node_of(wire)) : place_gate(node_of(wire));
        release_inputs(wire);
    }
    each_output(resolve);
    circuit->cycles += (unsigned)circuit->exits.count * EXIT_CYCLES;
    free(uses);
    Circuit *closed = circuit;
    circuit = nullptr;
    return closed;
}
