#include "machine/continuations.h"

#include "base/intern.h"
#include "machine/heap/arenas.h"
#include "machine/heap/pointers.h"
#include "machine/memory.h"

typedef struct {
    const Type *type;    /* of its arguments */
    unsigned char *mask; /* their bits that are not padding, or null if all count */
    bool completed;
} Notes;

static InternTable continuations;

static Notes *notes_of(const cbc__segment *segment) { return segment->notes; }
const Type *machine_argument_type(const cbc__segment *segment) { return notes_of(segment)->type; }
const unsigned char *continuations_argument_mask(const cbc__segment *segment) { return notes_of(segment)->mask; }
bool machine_completed(const cbc__segment *segment) { return notes_of(segment)->completed; }

static Notes *take_notes(const cbc__segment *segment) {
    Notes *notes = alloc_zeroed(1, sizeof *notes);
    const Variable *shape = segment->shape ? types_variable_at(segment->shape) : nullptr;
    if (!shape || shape->type->kind != TYPE_POINTER || shape->type->target->size != segment->size)
        return notes;
    notes->type = shape->type->target;
    notes->mask = types_padding_mask(notes->type);
    return notes;
}

void continuations_note_completed(const cbc__segment *segment) { notes_of(segment)->completed = true; }

size_t continuations_open(void) {
    size_t largest = sizeof(void *); /* a thread's argument */
    ABI_EACH(segment, segments) {
        segment->notes = take_notes(segment);
        if (segment->size > largest)
            largest = segment->size;
    }
    return largest;
}

cbc__segment *continuations_segment_for(void (*function)(void), cbc__jump (*enter)(const void *argument)) {
    static ARRAY(cbc__segment *) known;
    ARRAY_EACH(segment, known)
        if ((*segment)->stub == function)
            return *segment;
    const Function *described = types_function_at((uintptr_t)function);
    if (!described)
        fault_raise(FAULT_REFUSED, "a thread starts at a function that cbc did not compile");
    cbc__segment *segment = alloc_zeroed(1, sizeof *segment);
    *segment = (cbc__segment){enter, function, sizeof(void *), described->name, .generated = true};
    segment->notes = take_notes(segment);
    ARRAY_PUSH(known, segment);
    return segment;
}

uint32_t continuations_number(const Continuation *continuation) {
    return intern(&continuations, continuation, sizeof *continuation + continuation->size);
}

uint32_t continuations_count(void) { return (uint32_t)continuations.strings.count; }

const Continuation *continuations_get(uint32_t number) {
    return number ? intern_bytes(&continuations, number) : nullptr;
}

uint32_t continuations_of_call(Continuation *continuation) {
    const cbc__segment *segment = continuation->segment;
    const unsigned char *mask = notes_of(segment)->mask;
    if (mask)
        for (size_t i = 0; i < segment->size; i++)
            continuation->arguments[i] = (char)(continuation->arguments[i] & mask[i]);
    continuation->has_pointers = pointers_review_arguments(continuation->arguments, segment->size);
    return continuations_number(continuation);
}

uint32_t continuations_with(const Continuation *head, const void *bytes, size_t size) {
    static ARRAY(uint64_t) words;
    ARRAY_RESERVE(words, (sizeof *head + size) / sizeof(uint64_t) + 1);
    Continuation *whole = memcpy(words.items, head, sizeof *head);
    whole->size = (uint32_t)size;
    whole->has_pointers = arenas_in_use && pointers_next(bytes, 0, size) < size;
    memcpy(whole->arguments, bytes, size);
    return continuations_number(whole);
}

const Continuation *machine_continuation(Actor actor) {
    return actor == ACTOR_MAIN ? nullptr : continuations_get(registers.next[actor]);
}
