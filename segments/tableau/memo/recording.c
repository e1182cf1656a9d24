#include "tableau/memo/recording.h"

#include <string.h>

#include "tableau/memo/asking.h"

enum {
    SMALL_TEST = 2,      /* bits that are always tested by indexing */
    LARGE_TEST = 11,     /* and those that are while the trie has */
    FEW_BYTES = 1 << 16, /* so few bytes */
    MAX_FORK = 1 << 12,  /* a wider choice is not remembered */
    OPENING_READS = 2,   /* the phase and the continuation: all that is worth testing of an opaque step */
};

static_assert(+LARGE_TEST <= +SIEVE_PICK);

/* Bits of the step being recorded: those tested on its way so far, those that it reads before its next choice, and
 * those that the next branch should test. */
static ARRAY(Word) tested, due, wanted;
static ARRAY(Question) answered; /* on its way so far */

static void add_bits(Word *bits, const CellId *cells, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const Field *field = packing_field(cells[i]);
        if (field)
            ARRAY_EACH(part, field->parts)
                bits[part->word] |= part->mask;
    }
}

/* Sets a test to the wanted bits. False if there are none, more than `limit`, or some in a third word. */
static bool test_wanted(Test *test, unsigned limit) {
    Word low = 0, high = 0;
    for (uint32_t word = 0; word < packing.width; word++) {
        Word mask = wanted.items[word];
        if (mask && high)
            return false;
        if (mask && low)
            high = mask, test->high_word = word;
        else if (mask)
            low = mask, test->low_word = word;
    }
    if (!low || bits_count(low) + bits_count(high) > limit)
        return false;
    test->bits = sieve_for_pair(low, high);
    return true;
}

static Link new_test(Trie *trie, const Test *head) {
    size_t count = (size_t)1 << test_bits(head);
    Link link = tries_new_node(trie, LINK_TEST, sizeof(Test) + count * sizeof(Link));
    Test *test = link_node(trie, link);
    *test = *head;
    for (size_t i = 0; i < count; i++)
        test->next[i] = link_unknown(head->label);
    return link;
}

/* A node that tests the wanted bits. */
static Link new_branch(Trie *trie, Label label) {
    Test head = {.label = label};
    if (test_wanted(&head, trie->nodes.count < FEW_BYTES ? LARGE_TEST : SMALL_TEST))
        return new_test(trie, &head);
    return tries_new_table(trie, label, wanted.items);
}

/* A node that answers a question, given its field's untested bits as the wanted ones. */
static Link new_asking(Trie *trie, Question question, Label label) {
    const Field *field = packing_field(question.cell);
    Test head = {.label = label};
    if (field->is_raw || !test_wanted(&head, LARGE_TEST) || test_bits(&head) != field->bits)
        return new_branch(trie, label);
    Link link = new_test(trie, &head);
    uint32_t offset = tries_new_node(trie, LINK_NOTHING, sizeof(Asking));
    *(Asking *)link_node(trie, offset) = (Asking){question, {link_unknown(label), link_unknown(label)}};
    ((Test *)link_node(trie, link))->asking = offset;
    return link;
}

static Asking *asking_of(const Trie *trie, Link link) {
    const Test *test = link_node(trie, link);
    return link_kind(link) == LINK_TEST && test->asking ? link_node(trie, test->asking) : nullptr;
}

static void list_live_ways(Fork *fork) {
    fork->live = 0;
    for (uint32_t way = 0; way < fork->count; way++)
        if (fork->next[way] != LINK_NOTHING)
            fork->next[fork->count + fork->live++] = fork->next[way];
}

static Link new_fork(Trie *trie, Choice choice, Label label) {
    Link link =
        tries_new_node(trie, LINK_FORK, sizeof(Fork) + (2 * (size_t)choice.count + FORK_STRIDE - 1) * sizeof(Link));
    Fork *fork = link_node(trie, link);
    *fork = (Fork){.fair_site = choice.fair_site, .count = (uint32_t)choice.count};
    for (choice.value = 0; choice.value < choice.count; choice.value++)
        fork->next[choice.value] = link_unknown(label_extend(label, &choice));
    list_live_ways(fork);
    return link;
}

static Link new_leaf(Trie *trie, Label label, const Word *delta, uint32_t fault) {
    if (!delta && !fault)
        return LINK_NOTHING;
    size_t delta_size = delta ? packing.width * sizeof *delta : 0;
    Link link = tries_new_node(trie, delta ? LINK_EFFECT : LINK_FAULT, sizeof(Effect) + delta_size);
    Effect *effect = link_node(trie, link);
    effect->label = label;
    effect->fault = fault;
    if (delta)
        memcpy(effect->delta, delta, delta_size);
    return link;
}

static Word branch_mask(const Trie *trie, Link link, size_t word) {
    const Test *test = link_node(trie, link);
    const Table *table = link_node(trie, link);
    if (link_kind(link) == LINK_TABLE)
        return table->masks[word];
    return (test->low_word == word ? test->bits.low_mask : 0) | (test->high_word == word ? test->bits.high_mask : 0);
}

/* A branch that tests bits which this step does not read tells apart steps that are the same. It is replaced, with all
 * below it, by one that tests only what both have in common. */
static Link narrow(Trie *trie, Link link) {
    Word unread = 0, common = 0;
    for (size_t word = 0; word < packing.width; word++) {
        unread |= branch_mask(trie, link, word) & ~wanted.items[word];
        common |= branch_mask(trie, link, word) & wanted.items[word];
    }
    if (!unread || !common)
        return link;
    for (size_t word = 0; word < packing.width; word++)
        wanted.items[word] &= branch_mask(trie, link, word);
    void *node = link_node(trie, link);
    return new_branch(trie, link_kind(link) == LINK_TABLE ? ((Table *)node)->label : ((Test *)node)->label);
}

/* The step that is being recorded. */
typedef struct {
    Actor actor;
    const Step *step;
    Label label;
    const Word *delta;
    uint32_t fault;
    const Choice *choice; /* its next, or null */
} Recording;

/* Goes on to a choice, or to the step's end. */
static void advance(Recording *recording, size_t choice) {
    const Step *step = recording->step;
    size_t first = recording->choice ? recording->choice->reads_before : 0;
    recording->choice = choice < step->choices.count ? &step->choices.items[choice] : nullptr;
    size_t end = recording->choice ? recording->choice->reads_before : step->reads.count;
    if (step->opaque && end > OPENING_READS)
        end = OPENING_READS;
    if (first < end)
        add_bits(due.items, step->reads.items + first, end - first);
}

/* Sets `wanted` to those of the bits that are untested, and returns whether there are any. */
static bool want_untested(const Word *bits) {
    Word any = 0;
    for (size_t word = 0; word < packing.width; word++)
        any |= wanted.items[word] = bits[word] & ~tested.items[word];
    return any;
}

/* Sets `wanted` to all that a trie's steps read, and to some of what they ask about, if one test can take that. */
static bool want_all(const Trie *trie, size_t asked) {
    if (trie->reads.count + asked > LARGE_TEST)
        return false;
    memcpy(wanted.items, due.items, packing.width * sizeof(Word));
    add_bits(wanted.items, trie->reads.items, trie->reads.count);
    add_bits(wanted.items, trie->asked.items, asked);
    return test_wanted(&(Test){}, LARGE_TEST);
}

/* Sets `wanted` to the bits that are due but untested, and returns whether there are any. At the root of an actor
 * that only ever reads a few bits it takes them all, so that one test is enough. */
static bool find_wanted(const Recording *recording, bool at_root) {
    const Trie *trie = &tries[recording->actor];
    return (at_root && (want_all(trie, trie->asked.count) || want_all(trie, 0))) || want_untested(due.items);
}

static bool is_answered(const Question *question) {
    ARRAY_EACH(earlier, answered)
        if (earlier->cell == question->cell && earlier->answer == question->answer && earlier->about == question->about)
            return true;
    return false;
}

/* The step's first question before its next choice that its way leaves open, or null. Its untested bits are wanted. */
static const Question *find_question(const Recording *recording) {
    const Step *step = recording->step;
    size_t choices = recording->choice ? (size_t)(recording->choice - step->choices.items) : step->choices.count;
    ARRAY_EACH(question, step->questions) {
        memset(wanted.items, 0, packing.width * sizeof(Word));
        add_bits(wanted.items, &question->cell, 1);
        if (question->choices_before <= choices && !is_answered(question) && want_untested(wanted.items) &&
            !asking_is_settled(question))
            return question;
    }
    return nullptr;
}

/* What a link on the step's way should be. */
static Link revise(Trie *trie, Link link, const Recording *recording, bool at_root) {
    LinkKind kind = link_kind(link);
    if ((kind != LINK_UNKNOWN && kind != LINK_TEST && kind != LINK_TABLE) || asking_of(trie, link))
        return link;
    bool reads_more = find_wanted(recording, at_root);
    if (kind != LINK_UNKNOWN)
        return narrow(trie, link);
    Label label = link_label(link);
    const Choice *choice = recording->choice;
    if (reads_more)
        return new_branch(trie, label);
    if (recording->step->opaque || (choice && choice->count > MAX_FORK))
        return link_opaque(label);
    const Question *question = find_question(recording);
    if (question)
        return new_asking(trie, *question, label);
    return choice ? new_fork(trie, *choice, label)
                  : new_leaf(trie, recording->label, recording->delta, recording->fault);
}

/* Where the step goes on from a node, or null at a leaf. */
static Link *descend(Trie *trie, Link link, const Word *state, Recording *recording) {
    Asking *asking = asking_of(trie, link);
    if (asking) {
        ARRAY_PUSH(answered, asking->question);
        return asking_next(asking, state);
    }
    if (link_kind(link) == LINK_TEST || link_kind(link) == LINK_TABLE) {
        for (size_t word = 0; word < packing.width; word++)
            tested.items[word] |= branch_mask(trie, link, word);
        return link_kind(link) == LINK_TEST ? test_next(link_node(trie, link), state)
                                            : &tries_entry(trie, link, state)->next;
    }
    const Choice *choice = recording->choice;
    if (link_kind(link) != LINK_FORK || !choice || ((Fork *)link_node(trie, link))->count != (uint32_t)choice->count)
        return nullptr;
    advance(recording, (size_t)(choice - recording->step->choices.items) + 1);
    return &((Fork *)link_node(trie, link))->next[choice->value];
}

void recording_add(Actor actor, const Word *state, const Step *step, Label label, const Word *delta, uint32_t fault) {
    Trie *trie = &tries[actor];
    tries_note_step(actor, step);
    ARRAY_RESERVE(tested, packing.width);
    ARRAY_RESERVE(due, packing.width);
    ARRAY_RESERVE(wanted, packing.width);
    memset(tested.items, 0, packing.width * sizeof(Word));
    memset(due.items, 0, packing.width * sizeof(Word));
    answered.count = 0;
    Recording recording = {actor, step, label, delta, fault, nullptr};
    advance(&recording, 0);
    Link link = trie->root = revise(trie, trie->root, &recording, true);
    for (Link *next; (next = descend(trie, link, state, &recording));) {
        size_t offset = (size_t)((char *)next - trie->nodes.items); /* the nodes may move */
        Link parent = link, old = *next;
        link = revise(trie, old, &recording, false);
        *(Link *)(trie->nodes.items + offset) = link;
        if (link != old && link_kind(parent) == LINK_FORK)
            list_live_ways(link_node(trie, parent));
        if (asking_of(trie, parent))
            asking_spread(asking_of(trie, parent), link_node(trie, parent));
    }
}
