#include "tableau/memo/asking.h"

#include <string.h>

#include "base/intern.h"

static bool answer(const Asking *asking, const Field *field, Word number) {
    return asking->question.answer(packing_value(field, number), asking->question.about);
}

Link *asking_next(Asking *asking, const Word *state) {
    const Field *field = packing_field(asking->question.cell);
    return &asking->next[answer(asking, field, packing_number(field, state))];
}

void asking_spread(const Asking *asking, Test *test) {
    static ARRAY(Word) state;
    ARRAY_RESERVE(state, packing.width);
    memset(state.items, 0, packing.width * sizeof(Word)); /* the field may have gained a bit in a third word */
    const Field *field = packing_field(asking->question.cell);
    for (size_t index = 0; index < (size_t)1 << test_bits(test); index++) {
        state.items[test->high_word] = bits_scatter(index >> bits_count(test->bits.low_mask), test->bits.high_mask);
        state.items[test->low_word] = bits_scatter(index, test->bits.low_mask);
        Word number = packing_number(field, state.items);
        if (number < field->values.count)
            test->next[index] = asking->next[answer(asking, field, number)];
    }
}

/* A question, and how many of its cell's values have given the first one's answer; or 0, if one has not. */
typedef struct {
    Question question;
    uint32_t agreeing;
} Poll;

static InternTable poll_keys;
static ARRAY(Poll) polls;
static size_t novelties_seen;
static bool is_outdated;

static bool holds_still(Poll *poll) {
    const Field *field = packing_field(poll->question.cell);
    if (!field || !poll->agreeing || (!field->is_raw && poll->agreeing == field->values.count))
        return poll->agreeing;
    Answer *ask = poll->question.answer;
    bool first = ask(field->origin, poll->question.about);
    while (poll->agreeing < field->values.count &&
           ask(packing_value(field, poll->agreeing), poll->question.about) == first)
        poll->agreeing++;
    if (field->is_raw || poll->agreeing < field->values.count)
        poll->agreeing = 0;
    return poll->agreeing;
}

bool asking_is_settled(const Question *question) {
    uintptr_t key[] = {question->cell, (uintptr_t)question->answer, question->about};
    uint32_t number = intern(&poll_keys, key, sizeof key);
    bool is_new = number > polls.count;
    if (is_new)
        ARRAY_PUSH(polls, (Poll){*question, 1});
    Poll *poll = &polls.items[number - 1];
    bool was_relied_on = !is_new && poll->agreeing, holds = holds_still(poll);
    is_outdated |= was_relied_on && !holds;
    if (packing_field(question->cell))
        packing_field(question->cell)->is_polled = true;
    return holds;
}

bool asking_is_outdated(void) {
    for (size_t i = 0; novelties_seen != packing.novelties && i < polls.count; i++) {
        Field *field = packing_field(polls.items[i].question.cell);
        if (field)
            field->is_polled = true;
        is_outdated |= polls.items[i].agreeing && !holds_still(&polls.items[i]);
    }
    novelties_seen = packing.novelties;
    bool was_outdated = is_outdated;
    is_outdated = false;
    return was_outdated;
}
