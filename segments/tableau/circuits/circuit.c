#include "tableau/circuits/circuit.h"

#include <stdlib.h>

#include "tableau/store/subset.h"

static void unload(Bench *bench) {
    ARRAY_RESERVE(bench->is_loaded, packing.width);
    memset(bench->is_loaded.items, false, packing.width);
}

void bench_set(Bench *bench, Batch batch, size_t first) {
    bench->batch = (Batch){batch_state(batch, first), least(batch.count - first, LANES)};
    bench->first = first;
    unload(bench);
}

static void make_room(Bench *bench, size_t room) {
    free(bench->columns);
    bench->room = 0;
    bench->columns = aligned_alloc(LANES, room);
    if (!bench->columns)
        alloc_failed();
    memset(bench->columns, 0, bench->room = room);
    unload(bench);
}

INLINE void load_word(Bench *bench, size_t word, size_t width) {
    Word *restrict column = (Word *)(bench->columns + bench_word(word));
    const Word *states = bench->batch.states + word;
    for (size_t lane = 0, count = bench->batch.count; lane < count; lane++)
        column[lane] = states[lane * width];
    uint8_t *restrict planes = bench->columns + bench_plane(word * sizeof(Word));
    for (size_t lane = 0; lane < LANES; lane++)
        for (size_t byte = 0; byte < sizeof(Word); byte++)
            planes[byte * LANES + lane] = ((const uint8_t *)column)[lane * sizeof(Word) + byte];
    bench->is_loaded.items[word] = true;
}

INLINE void add_edges(const Exit *exit, const Bench *bench, const Lanes *sure, Edges *edges, size_t width) {
    edges_reserve(edges, LANES);
    const uint8_t *columns = bench->columns;
    const Word *states = bench->batch.states;
    const Patch *patches = exit->patches.items;
    size_t count = edges->count, patch_count = exit->patches.count, first = bench->first;
    Word *restrict targets = edges->targets;
    uint32_t *restrict sources = edges->sources;
    Label *restrict labels = edges->labels, label = exit->label;
    for (size_t block = 0; block < COUNT_OF(sure->blocks); block++)
        SUBSET_EACH(lane, subset_marked(columns + exit->taken, block, 0) & sure->blocks[block], block) {
            uint8_t *target = memcpy(targets + count * width, states + lane * width, width * sizeof(Word));
            for (size_t p = 0; p < patch_count; p++)
                target[patches[p].byte] = columns[patches[p].column + lane];
            sources[count] = (uint32_t)(first + lane);
            labels[count++] = label;
        }
    edges->count = count;
}

INLINE Lanes run(const Circuit *circuit, Bench *bench, Edges *edges, size_t width) {
    ARRAY_EACH(word, circuit->words)
        if (!bench->is_loaded.items[*word])
            load_word(bench, *word, width);
    gates_run(circuit->gates.items, circuit->gates.count, bench->columns);
    Lanes doubted = {0}, sure = {0};
    for (size_t block = 0; block < subset_blocks(bench->batch.count); block++) {
        Word present = subset_below(bench->batch.count, block);
        doubted.blocks[block] = present & subset_marked(bench->columns + circuit->doubt, block, 0);
        sure.blocks[block] = present & ~doubted.blocks[block];
    }
    ARRAY_EACH(exit, circuit->exits)
        add_edges(exit, bench, &sure, edges, width);
    return doubted;
}

Lanes circuit_run(const Circuit *circuit, Bench *bench, Edges *edges) {
    if (bench->room < circuit->room)
        make_room(bench, circuit->room);
    return EDGES_BY_WIDTH(run, circuit, bench, edges);
}

void circuit_free(Circuit *circuit) {
    if (!circuit)
        return;
    ARRAY_EACH(gate, circuit->gates) {
        if (gate->kind == GATE_FIND) {
            numbering_close((Numbering *)gate->table);
            free((void *)gate->table);
        }
    }
    ARRAY_EACH(exit, circuit->exits)
        free(exit->patches.items);
    free(circuit->gates.items);
    free(circuit->exits.items);
    free(circuit->words.items);
    free(circuit->cells.items);
    intern_free(&circuit->tables);
    free(circuit);
}
