#include "tableau/lifting/knowledge.h"

static size_t place_of(const Knowledge *knowledge, Wire wire) {
    size_t place = 0;
    while (place < knowledge->count && knowledge->facts[place].wire != wire)
        place++;
    return place;
}

static Fact fact_about(const Knowledge *knowledge, Wire wire) {
    size_t place = place_of(knowledge, wire);
    return place < knowledge->count ? knowledge->facts[place] : (Fact){.wire = wire};
}

void knowledge_assume(Knowledge *knowledge, Term condition) {
    const Meaning *meaning = term_meaning(condition);
    if (!meaning->wire)
        return;
    Fact fact = fact_about(knowledge, meaning->wire);
    for (size_t code = 0; code < meaning->count; code++)
        fact.excluded[code / WORD_BITS] |= (Word)!meaning->values[code] << code % WORD_BITS;
    size_t dropped = place_of(knowledge, meaning->wire) % COUNT_OF(knowledge->facts);
    if (dropped < knowledge->count)
        memmove(knowledge->facts + dropped, knowledge->facts + dropped + 1,
                (--knowledge->count - dropped) * sizeof fact);
    knowledge->facts[knowledge->count++] = fact;
}

void knowledge_intersect(Knowledge *knowledge, const Knowledge *other) {
    size_t kept = 0;
    for (size_t i = 0; i < knowledge->count; i++) {
        Fact fact = fact_about(other, knowledge->facts[i].wire);
        Word any = 0;
        for (size_t word = 0; word < COUNT_OF(fact.excluded); word++)
            any |= fact.excluded[word] &= knowledge->facts[i].excluded[word];
        if (any)
            knowledge->facts[kept++] = fact;
    }
    knowledge->count = kept;
}

size_t knowledge_values(const Knowledge *knowledge, Term term, Word values[BYTE_VALUES]) {
    if (!term)
        return 0;
    const Meaning *meaning = term_meaning(term);
    Fact fact = meaning->wire ? fact_about(knowledge, meaning->wire) : (Fact){};
    size_t count = 0;
    for (size_t code = 0; code < meaning->count; code++) {
        size_t place = 0;
        while (place < count && values[place] != meaning->values[code])
            place++;
        if (place == count && !(fact.excluded[code / WORD_BITS] >> code % WORD_BITS & 1))
            values[count++] = meaning->values[code];
    }
    netlist_effort += meaning->count * (4 + count / 2);
    return count;
}
