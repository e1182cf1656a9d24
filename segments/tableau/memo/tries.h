/* tries.h: what is remembered of each actor's steps: a decision tree over the bits that they read and the choices that
 * they make, with their effects at the leaves. recording.h grows it, and walk.h reads it.
 *
 * A node tests the bits that every step through it has gone on to read: by indexing if they are few, and else by
 * hashing. Any choice of bits is correct, as long as the tests on the way to a leaf cover every bit of every cell that
 * the step there read. A field that gains a bit breaks that, so tries_refresh must come before the next walk. */
#ifndef TABLEAU_MEMO_TRIES_H
#define TABLEAU_MEMO_TRIES_H

#include "tableau/graph/labels.h"
#include "tableau/store/packing.h"
#include "tableau/store/sieve.h"

/* A kind in the low three bits. The rest is a byte offset in the actor's trie, or else a label times 8. */
typedef uint32_t Link;

typedef enum {
    LINK_NOTHING, /* no edge and no fault */
    LINK_EFFECT,
    LINK_TEST,
    LINK_TABLE,
    LINK_FORK,
    LINK_FAULT,   /* to an Effect with no delta */
    LINK_UNKNOWN, /* no step has come this way; has the label so far */
    LINK_OPAQUE,  /* steps that come this way must always be run; has the label so far */
} LinkKind;

enum { LINK_KIND_BITS = 3, LINK_KIND_MASK = 7 };

/* It takes bits from one word of the state, or from two. */
typedef struct {
    PairSieve bits;
    uint32_t low_word, high_word;
    Label label;
    uint32_t asking; /* the offset of its Asking, or 0 */
    Link next[];     /* by those bits */
} Test;

/* Its entries are in the trie's one hash table. */
typedef struct {
    Label label;
    Word masks[]; /* by word */
} Table;

typedef struct {
    Link table, next;
    Word key[]; /* the bits under the table's masks */
} Entry;

typedef struct {
    uintptr_t fair_site;
    uint32_t count, live;
    Link next[]; /* by the choice; then a copy of the `live` ones that are not LINK_NOTHING, and room to overrun */
} Fork;

enum { FORK_STRIDE = 4 }; /* live ways are copied this many at a time */

static inline const Link *fork_live_ways(const Fork *fork) { return fork->next + fork->count; }

typedef struct {
    Label label;
    uint32_t fault;
    Word delta[];
} Effect;

/* What a trie has done since it was last renewed. */
typedef struct {
    uint64_t asked, missed;    /* states */
    uint64_t hits;             /* edges given */
    uint64_t recorded, passed; /* steps kept, and misses for which there was no room */
} TrieAccount;

typedef struct {
    Link root;
    ARRAY(char) nodes;
    uint32_t *slots; /* offsets of entries, probed linearly; 0 ends a probe, since the root lies there */
    size_t slot_mask, entries;
    CellList reads, asked; /* the cells that the steps it has ever kept first read, or first asked about */
    ARRAY(bool) has_read;  /* by cell: whether it is among those */
    uint64_t walks;        /* states that it has been asked about */
    TrieAccount account;
    unsigned patience; /* grows each time that it has not paid for itself */
    bool resting;      /* it is empty and takes nothing, as it has only cost time */
} Trie;

extern Trie tries[ACTOR_COUNT];

static inline LinkKind link_kind(Link link) { return link & LINK_KIND_MASK; }
static inline Label link_label(Link link) { return link >> LINK_KIND_BITS; }
static inline Link link_unknown(Label label) { return label << LINK_KIND_BITS | LINK_UNKNOWN; }
static inline Link link_opaque(Label label) { return label << LINK_KIND_BITS | LINK_OPAQUE; }
static inline void *link_node(const Trie *trie, Link link) {
    return trie->nodes.items + (link & ~(Link)LINK_KIND_MASK);
}

static inline unsigned test_bits(const Test *test) {
    return bits_count(test->bits.low_mask) + bits_count(test->bits.high_mask);
}

static inline size_t test_index(const Test *test, const Word *state) {
    return sieve_gather_pair(&test->bits, state[test->low_word], state[test->high_word]);
}

static inline Link *test_next(Test *test, const Word *state) { return &test->next[test_index(test, state)]; }

static inline size_t table_home(const Trie *trie, Link link, const Word *state, size_t width) {
    const Table *table = link_node(trie, link);
    uint64_t hash = link;
    for (size_t word = 0; word < width; word++) {
        hash = (hash + (state[word] & table->masks[word])) * HASH_GOLDEN;
        hash ^= hash >> 32;
    }
    return (hash * HASH_GOLDEN >> 32) & trie->slot_mask;
}

/* The table's entry for a state, or null. */
static inline Entry *table_entry(const Trie *trie, Link link, const Word *state, size_t home, size_t width) {
    const Table *table = link_node(trie, link);
    for (size_t slot = home; trie->slots[slot]; slot = (slot + 1) & trie->slot_mask) {
        Entry *entry = link_node(trie, trie->slots[slot]);
        Word difference = entry->table ^ link;
        for (size_t word = 0; word < width; word++)
            difference |= (state[word] & table->masks[word]) ^ entry->key[word];
        if (!difference)
            return entry;
    }
    return nullptr;
}

static inline Link table_next(const Trie *trie, Link link, const Word *state, size_t home, size_t width) {
    const Entry *entry = table_entry(trie, link, state, home, width);
    return entry ? entry->next : link_unknown(((const Table *)link_node(trie, link))->label);
}

/* Forgets everything, as a new arrangement of the fields requires. */
void tries_clear(void);

/* Forgets the tries that have read a field which has since gained a bit, and those that are full and out of date. */
void tries_refresh(void);

/* Counts a step that the trie could not answer. */
void tries_note_miss(Trie *trie);

/* A trie's memory is bounded by the size of the search so far. */
bool tries_have_room(const Trie *trie);

/* For recording.h. Each of the last three may move the trie's nodes. */
void tries_note_step(Actor actor, const Step *step);
Link tries_new_node(Trie *trie, LinkKind kind, size_t size);
Link tries_new_table(Trie *trie, Label label, const Word *masks);
Entry *tries_entry(Trie *trie, Link link, const Word *state); /* made if there is none */

#endif
