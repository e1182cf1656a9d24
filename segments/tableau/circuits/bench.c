#include "tableau/circuits/bench.h"

#include "base/pages.h"

static void unload(Bench *bench) {
    ARRAY_RESERVE(bench->is_loaded, packing.width);
    memset(bench->is_loaded.items, false, packing.width);
}

void bench_set(Bench *bench, Batch batch, size_t first) {
    bench->batch = (Batch){batch_state(batch, first), least(batch.count - first, LANES)};
    bench->first = first;
    unload(bench);
}

void bench_reserve(Bench *bench, size_t room) {
    if (room <= bench->room)
        return;
    uint8_t *columns = pages_reserve(room);
    if (bench->columns)
        pages_release(bench->columns, bench->room);
    bench->columns = columns;
    bench->room = room;
    unload(bench);
}

void bench_load(Bench *bench, size_t word) {
    if (bench->is_loaded.items[word])
        return;
    Word *restrict column = (Word *)(bench->columns + bench_word(word));
    const Word *states = bench->batch.states + word;
    for (size_t lane = 0, count = bench->batch.count, width = packing.width; lane < count; lane++)
        column[lane] = states[lane * width];
    uint8_t *restrict planes = bench->columns + bench_plane(word * sizeof(Word));
    for (size_t lane = 0; lane < LANES; lane++)
        for (size_t byte = 0; byte < sizeof(Word); byte++)
            planes[byte * LANES + lane] = ((const uint8_t *)column)[lane * sizeof(Word) + byte];
    bench->is_loaded.items[word] = true;
}
