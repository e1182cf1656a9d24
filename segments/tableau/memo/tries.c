#include "tableau/memo/tries.h"

#include <stdlib.h>
#include <string.h>

#include "tableau/memo/asking.h"
#include "tableau/memo/promotion.h"

enum {
    TRIAL_STEPS = 1 << 15, /* steps that a trie may be offered before it must show some use */
    MAX_PATIENCE = 30,
    AUDIT_MISSES = 64,     /* between two looks at the accounts */
    FREE_BYTES = 1 << 21,  /* a trie may grow past this by a byte for every two states searched, */
    TOTAL_BYTES = 1 << 28, /* until all together have this many */
};

Trie tries[ACTOR_COUNT];

static ARRAY(Actor) actors; /* that have recorded a step */
static size_t widenings_seen, total_bytes, misses_since_audit;

static void forget(Actor actor) {
    Trie *trie = &tries[actor];
    total_bytes -= trie->nodes.count;
    if (trie->entries)
        memset(trie->slots, 0, (trie->slot_mask + 1) * sizeof *trie->slots);
    trie->nodes.count = trie->entries = 0;
    trie->root = link_unknown((Label)actor);
}

void tries_clear(void) {
    for (Actor actor = 0; actor < ACTOR_COUNT; actor++)
        forget(actor);
    widenings_seen = packing.widened.count;
    promotion_clear();
}

static bool has_read(const Trie *trie, CellId cell) {
    return cell < trie->has_read.count && trie->has_read.items[cell];
}

void tries_note_miss(Trie *trie) {
    trie->account.missed++;
    misses_since_audit++;
}

bool tries_have_room(const Trie *trie) {
    return !trie->resting && trie->nodes.count < FREE_BYTES + trie->walks / 2 && total_bytes < TOTAL_BYTES;
}

static unsigned more_patience(const Trie *trie) { return (unsigned)least(trie->patience + 3, MAX_PATIENCE); }

/* A search moves on, so a full trie is emptied once it has missed a fair share of what it cost. One that answers next
 * to nothing rests. Each time that it has not paid for itself, the next wait is longer. */
static void renew(Actor actor) {
    Trie *trie = &tries[actor];
    const TrieAccount *account = &trie->account;
    bool useless = !trie->resting &&
                   account->recorded + account->passed > (uint64_t)TRIAL_STEPS << trie->patience / 3 &&
                   8 * account->hits < account->recorded && 8 * account->missed > 7 * account->asked;
    if (useless) {
        trie->resting = true;
        trie->patience = more_patience(trie);
        forget(actor);
    } else if (16 * account->passed > account->recorded << trie->patience) {
        trie->patience = account->hits > 2 * account->recorded ? 0 : more_patience(trie);
        trie->resting = false;
        trie->account = (TrieAccount){};
        forget(actor);
    }
}

void tries_refresh(void) {
    static int tasks_seen;
    bool has_new_rival = machine_seeks_races() && tasks_seen != machine_task_count();
    tasks_seen = machine_task_count();
    if (asking_is_outdated() || has_new_rival)
        ARRAY_EACH(actor, actors)
            forget(*actor);
    promotion_refresh(widenings_seen);
    for (; widenings_seen < packing.widened.count; widenings_seen++)
        ARRAY_EACH(actor, actors)
            if (has_read(&tries[*actor], packing.widened.items[widenings_seen]))
                forget(*actor);
    if (misses_since_audit < AUDIT_MISSES)
        return;
    misses_since_audit = 0;
    ARRAY_EACH(actor, actors)
        renew(*actor);
}

static void note_read(Trie *trie, CellList *list, CellId cell) {
    if (has_read(trie, cell))
        return;
    while (trie->has_read.count <= cell)
        ARRAY_PUSH(trie->has_read, false);
    trie->has_read.items[cell] = true;
    ARRAY_PUSH(*list, cell);
}

void tries_note_step(Actor actor, const Step *step) {
    Trie *trie = &tries[actor];
    trie->account.recorded++;
    if (!trie->reads.count)
        ARRAY_PUSH(actors, actor);
    ARRAY_EACH(cell, step->reads)
        note_read(trie, &trie->reads, *cell);
    ARRAY_EACH(question, step->questions)
        if (!asking_is_settled(question))
            note_read(trie, &trie->asked, question->cell);
}

Link tries_new_node(Trie *trie, LinkKind kind, size_t size) {
    size = (size + LINK_KIND_MASK) & ~(size_t)LINK_KIND_MASK;
    ARRAY_RESERVE(trie->nodes, trie->nodes.count + size);
    Link link = (Link)trie->nodes.count | kind;
    trie->nodes.count += size;
    total_bytes += size;
    return link;
}

static void place_entry(Trie *trie, uint32_t offset) {
    const Entry *entry = link_node(trie, offset);
    size_t slot = table_home(trie, entry->table, entry->key, packing.width);
    while (trie->slots[slot])
        slot = (slot + 1) & trie->slot_mask;
    trie->slots[slot] = offset;
}

static void grow_slots(Trie *trie) {
    uint32_t *old = trie->slots;
    size_t old_count = old ? trie->slot_mask + 1 : 0, count = old ? 2 * old_count : 256;
    trie->slots = alloc_zeroed(count, sizeof *trie->slots);
    trie->slot_mask = count - 1;
    for (size_t slot = 0; slot < old_count; slot++)
        if (old[slot])
            place_entry(trie, old[slot]);
    free(old);
}

Link tries_new_table(Trie *trie, Label label, const Word *masks) {
    if (!trie->slots)
        grow_slots(trie);
    Link link = tries_new_node(trie, LINK_TABLE, sizeof(Table) + packing.width * sizeof(Word));
    Table *table = link_node(trie, link);
    table->label = label;
    memcpy(table->masks, masks, packing.width * sizeof(Word));
    return link;
}

Entry *tries_entry(Trie *trie, Link link, const Word *state) {
    Entry *entry = table_entry(trie, link, state, table_home(trie, link, state, packing.width), packing.width);
    if (entry)
        return entry;
    if (4 * ++trie->entries > trie->slot_mask)
        grow_slots(trie);
    uint32_t offset = tries_new_node(trie, LINK_NOTHING, sizeof(Entry) + packing.width * sizeof(Word));
    const Table *table = link_node(trie, link);
    entry = link_node(trie, offset);
    entry->table = link;
    entry->next = link_unknown(table->label);
    for (size_t word = 0; word < packing.width; word++)
        entry->key[word] = state[word] & table->masks[word];
    place_entry(trie, offset);
    return entry;
}
