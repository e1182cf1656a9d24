#include "tableau/circuits/circuit.h"

#include <stdlib.h>

#include "tableau/store/subset.h"

/* Several patches share each pass over the edges. The last pass may repeat one. */
INLINE void apply_patches(const Exit *exit, const Bench *bench, const uint32_t *lanes, size_t count, Word *targets,
                          size_t width) {
    enum { TOGETHER = 4 };
    for (size_t first = 0; first < exit->patches.count; first += TOGETHER) {
        const uint8_t *from[TOGETHER];
        uint8_t *to[TOGETHER];
        for (size_t i = 0; i < TOGETHER; i++) {
            const Patch *patch = &exit->patches.items[least(first + i, exit->patches.count - 1)];
            from[i] = bench->columns + patch->column;
            to[i] = (uint8_t *)targets + patch->byte;
        }
        for (size_t e = 0; e < count; e++)
            for (size_t i = 0, lane = lanes[e]; i < TOGETHER; i++)
                to[i][e * width * sizeof(Word)] = from[i][lane];
    }
}

/* Returns how many they are. */
INLINE size_t add_edges(const Exit *exit, const Bench *bench, const Lanes *sure, Edges *edges, size_t width) {
    edges_reserve(edges, LANES + SUBSET_BLOCK);
    uint32_t *restrict sources = edges->sources + edges->count;
    size_t count = 0;
    for (size_t block = 0; block < subset_blocks(bench->batch.count); block++)
        count += subset_list(subset_marked(bench->columns + exit->taken, block, 0) & sure->blocks[block], block,
                             sources + count);
    Word *restrict targets = edges->targets + edges->count * width;
    Label *restrict labels = edges->labels + edges->count, label = exit->label;
    const Word *states = bench->batch.states;
    for (size_t e = 0; e < count; e++) {
        for (size_t word = 0; word < width; word++)
            targets[e * width + word] = states[sources[e] * width + word];
        labels[e] = label;
    }
    apply_patches(exit, bench, sources, count, targets, width);
    for (size_t e = 0; bench->first && e < count; e++)
        sources[e] += (uint32_t)bench->first;
    edges->count += count;
    return count;
}

INLINE size_t add_all_edges(const Circuit *circuit, const Bench *bench, const Lanes *sure, Edges *edges, size_t width) {
    size_t cycles = 0;
    ARRAY_EACH(exit, circuit->exits)
        cycles += add_edges(exit, bench, sure, edges, width) * (2 + exit->patches.count);
    return cycles;
}

size_t circuit_run(const Circuit *circuit, Bench *bench, Edges *edges, Lanes *doubted) {
    bench_reserve(bench, circuit->room);
    ARRAY_EACH(word, circuit->words)
        bench_load(bench, *word);
    gates_run(circuit->gates.items, circuit->gates.count, bench->columns);
    Lanes sure = *doubted = (Lanes){};
    for (size_t block = 0; block < subset_blocks(bench->batch.count); block++) {
        Word present = subset_below(bench->batch.count, block);
        doubted->blocks[block] = present & subset_marked(bench->columns + circuit->doubt, block, 0);
        sure.blocks[block] = present & ~doubted->blocks[block];
    }
    return circuit->cycles + EDGES_BY_WIDTH(add_all_edges, circuit, bench, &sure, edges);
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
