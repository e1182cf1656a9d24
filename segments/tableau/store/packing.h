/* packing.h: states as short vectors of words, in a code that is learnt as the search goes.
 *
 * A cell that has ever changed is a field. Its dictionary numbers the values that it has had, from 0 for its value in
 * the first state, and it owns just enough bits for those numbers. A new bit goes into a free place, where every state
 * packed so far has a 0, so packed states stay valid until the next packing_arrange.
 *
 * From packing_open on, the machine's source state must be changed only through this module. */
#ifndef TABLEAU_STORE_PACKING_H
#define TABLEAU_STORE_PACKING_H

#include "machine/machine.h"
#include "tableau/store/numbering.h"

/* Some consecutive bits of a field's number, lowest first, and where they lie. */
typedef struct {
    uint32_t word;
    Word mask;
} Part;

typedef struct {
    CellId cell;
    size_t home; /* the word that its bits go in while there is room */
    uint64_t origin;
    Numbering values; /* each is kept as its exclusive or with the origin */
    Word loaded;      /* the number of its value in the machine */
    unsigned bits;
    bool is_raw;    /* its dictionary is no longer kept: a value, exclusive or the origin, is its own number */
    bool is_polled; /* a new value of it counts as a novelty */
    ARRAY(Part) parts;
    Part only;          /* a copy of the part if there is just one; else it has no bits */
    uint8_t small[256]; /* numbers by value, where both are this small; 0 if not known */
} Field;

typedef struct {
    size_t width; /* words in a state */
    size_t bits;
    ARRAY(Field *) fields;
    ARRAY(Field *) by_cell;
    size_t novelties;      /* new fields, new values of polled ones, and dictionaries that were given up */
    ARRAY(CellId) widened; /* a cell for each bit given out since the last arrangement */
} Packing;

extern Packing packing;

/* Takes the machine's source state as the one that packs to zeros. */
void packing_open(void);

static inline Field *packing_field(CellId cell) {
    return cell < packing.by_cell.count ? packing.by_cell.items[cell] : nullptr;
}

static inline uint64_t packing_value(const Field *field, Word number) {
    return (field->is_raw ? number : field->values.words[number]) ^ field->origin;
}

/* The number of a field's value in a state. */
Word packing_number(const Field *field, const Word *state);

/* Deals the fields' bits out anew, from their homes on, over `width` words, which must hold them.
 * It loads the state of zeros. */
void packing_arrange(size_t width);

/* Gives up the dictionaries that have grown large, as a counter's does, where that costs few bits. Returns whether
 * there were any; the packing must then be arranged anew. */
bool packing_drop_dictionaries(void);

/* How many values a field has had, or for one without a dictionary, about how many it has room for. */
static inline uint64_t packing_value_count(const Field *field) {
    return field->is_raw ? (uint64_t)1 << (field->bits - 1) : field->values.count;
}

/* Makes a packed state the machine's source. */
void packing_load(const Word *state);

/* Sets `delta` so that the loaded state, with the changes, packs to the exclusive or of the two. The step must have
 * been retracted. Ends the attempt as ATTEMPT_OVERFLOWED if no bit is free. */
void packing_delta(const Changes *changes, Word *delta);

#endif
