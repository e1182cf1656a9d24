#include "tableau/store/layout.h"

#include <stdlib.h>

#include "tableau/store/tree.h"

enum {
    SAMPLE_WORDS = 64,
    FILL = 57,          /* bits that a word starts with, at most */
    MAX_CLUSTERS = 512, /* more fields than this start in groups of neighbours, as clustering takes cubic time */
};

/* A bit for each observed edge. */
typedef struct {
    Word words[SAMPLE_WORDS];
} Sample;

/* Some consecutive fields, or the union of two clusters. */
typedef struct Cluster Cluster;
struct Cluster {
    Sample changes;
    size_t bits, first, end;
    const Cluster *halves[2];
};

static ARRAY(Sample) samples; /* by field */
static size_t observed;

void layout_observe(const Word *source, const Word *target) {
    while (samples.count < packing.fields.count)
        ARRAY_PUSH(samples, (Sample){});
    size_t index = observed / WORD_BITS % SAMPLE_WORDS;
    Word bit = (Word)1 << observed++ % WORD_BITS;
    for (size_t f = 0; f < packing.fields.count; f++) {
        Word changed = 0, *word = &samples.items[f].words[index];
        ARRAY_EACH(part, packing.fields.items[f]->parts)
            changed |= (source[part->word] ^ target[part->word]) & part->mask;
        *word = changed ? *word | bit : *word & ~bit;
    }
}

/* Of the edges that change either cluster, the share that change both. */
static float likeness(const Cluster *a, const Cluster *b) {
    unsigned both = 0, either = 1;
    for (size_t i = 0; i < SAMPLE_WORDS; i++) {
        both += bits_count(a->changes.words[i] & b->changes.words[i]);
        either += bits_count(a->changes.words[i] | b->changes.words[i]);
    }
    return (float)both / (float)either;
}

static void include(Cluster *cluster, const Sample *changes, size_t bits) {
    for (size_t i = 0; i < SAMPLE_WORDS; i++)
        cluster->changes.words[i] |= changes->words[i];
    cluster->bits += bits;
}

/* Joins the two most alike until one is left. `clusters` has room for the unions after the first `count`. */
static const Cluster *join_all(Cluster *clusters, size_t count) {
    Cluster **open = alloc_zeroed(count, sizeof(Cluster *)), *last = clusters + count - 1;
    float *alike = alloc_zeroed(count * count, sizeof *alike); /* [a * count + b], for b < a */
    for (size_t a = 0; a < count; a++) {
        open[a] = &clusters[a];
        for (size_t b = 0; b < a; b++)
            alike[a * count + b] = likeness(open[a], open[b]);
    }
    for (size_t joins = 1; joins < count; joins++) {
        size_t best_a = 0, best_b = 0;
        for (size_t a = 1; a < count; a++)
            for (size_t b = 0; open[a] && b < a; b++)
                if (open[b] && (!best_a || alike[a * count + b] > alike[best_a * count + best_b]))
                    best_a = a, best_b = b;
        *++last = (Cluster){open[best_a]->changes, open[best_a]->bits, .halves = {open[best_b], open[best_a]}};
        include(last, &open[best_b]->changes, open[best_b]->bits);
        open[best_b] = last;
        open[best_a] = nullptr;
        for (size_t c = 0; c < count; c++)
            if (open[c] && c != best_b)
                alike[c > best_b ? c * count + best_b : best_b * count + c] = likeness(open[c], last);
    }
    free(open);
    free(alike);
    return last;
}

typedef struct {
    size_t limit;      /* bits to put in each word */
    size_t word, bits; /* the word being filled */
} Filling;

static void make_room(Filling *filling, size_t bits) {
    if (filling->bits && filling->bits + bits > filling->limit)
        *filling = (Filling){filling->limit, filling->word + 1, 0};
}

/* A cluster that fits in a word is not cut. */
static void deal(const Cluster *cluster, Filling *filling) {
    if (cluster->bits <= filling->limit)
        make_room(filling, cluster->bits);
    for (size_t f = cluster->first; f < cluster->end; f++) {
        make_room(filling, packing.fields.items[f]->bits);
        packing.fields.items[f]->home = filling->word;
        filling->bits += packing.fields.items[f]->bits;
    }
    for (int half = 0; half < 2 && cluster->halves[half]; half++)
        deal(cluster->halves[half], filling);
}

/* A word that is nearly empty costs look-ups and bits of the key, so it joins the next emptiest. Returns the width. */
static size_t join_emptiest(size_t width, size_t limit) {
    if (width < 3)
        return width;
    size_t *bits = alloc_zeroed(width, sizeof *bits), emptiest = 0;
    ARRAY_EACH(field, packing.fields)
        bits[(*field)->home] += (*field)->bits;
    for (size_t word = 0; word < width; word++)
        emptiest = bits[word] < bits[emptiest] ? word : emptiest;
    size_t next = !emptiest;
    for (size_t word = 0; word < width; word++)
        next = word != emptiest && bits[word] < bits[next] ? word : next;
    bool joins = 3 * bits[emptiest] < limit && bits[emptiest] + bits[next] <= FILL;
    free(bits);
    if (!joins)
        return width;
    ARRAY_EACH(field, packing.fields) {
        size_t home = (*field)->home == emptiest ? next : (*field)->home;
        (*field)->home = home - (home > emptiest);
    }
    return width - 1;
}

void layout_cluster(void) {
    size_t fields = packing.fields.count, group = fields / MAX_CLUSTERS + 1, count = (fields + group - 1) / group;
    Cluster *clusters = alloc_zeroed(2 * count, sizeof *clusters);
    for (size_t f = 0; f < fields; f++) {
        Cluster *cluster = &clusters[f / group];
        include(cluster, f < samples.count ? &samples.items[f] : &(Sample){}, packing.fields.items[f]->bits);
        cluster->first = f - f % group;
        cluster->end = f + 1;
    }
    /* A state that would be a long key is cut in two, so that its key is short. Even halves have fewest values. */
    size_t most = packing.bits * 11 / 20;
    Filling filling = {.limit = packing.bits > TREE_SHORT_KEY && most < FILL ? most : FILL};
    deal(join_all(clusters, count), &filling);
    free(clusters);
    packing_arrange(join_emptiest(filling.word + 1, filling.limit));
}

void layout_spread(size_t width) {
    if (width < packing.bits / FILL + 1)
        width = packing.bits / FILL + 1;
    size_t *dealt = alloc_zeroed(packing.width + 1, sizeof *dealt); /* bits before each old word's next field */
    ARRAY_EACH(field, packing.fields)
        dealt[(*field)->home + 1] += (*field)->bits;
    for (size_t word = 0; word < packing.width; word++)
        dealt[word + 1] += dealt[word];
    ARRAY_EACH(field, packing.fields) {
        size_t *before = &dealt[(*field)->home];
        (*field)->home = *before * width / packing.bits;
        *before += (*field)->bits;
    }
    free(dealt);
    packing_arrange(width);
}
