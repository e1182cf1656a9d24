#include "tableau/lifting/calls.h"

#include "machine/inspection.h"
#include "tableau/graph/reduction.h"
#include "tableau/lifting/accesses.h"
#include "tableau/lifting/resumption.h"
#include "tableau/lifting/strands.h"

enum { MAX_OUTCOMES = 256, MAX_CHOICES = 64 /* in one step, which is well short of the machine's limit */ };

/* Only their addresses are wanted, and the linker leaves out those that the program does not call. */
#define OUTSIDE(name) [[gnu::weak]] extern const char outside_##name[] __asm__(#name)
OUTSIDE(__fentry__);
OUTSIDE(__cyg_profile_func_enter);
OUTSIDE(__cyg_profile_func_exit);
OUTSIDE(__tsan_read_range);
OUTSIDE(__tsan_write_range);
OUTSIDE(__popcountdi2);
OUTSIDE(libc___mulvsi3);
OUTSIDE(libc___mulvdi3);
OUTSIDE(libc___negvsi2);
OUTSIDE(libc___negvdi2);
OUTSIDE(libc_memcpy);
OUTSIDE(libc_memmove);
OUTSIDE(libc_memset);

typedef struct {
    Strand *strand;
    Actor actor;
    uintptr_t after;
} Call;

static Term pointer(const Call *call, Register r) { return strand_get(call->strand, r, sizeof(Word)); }
static Term integer(const Call *call, Register r) { return strand_get(call->strand, r, sizeof(int)); }
static Word settled(const Call *call, Term term) { return strands_settle(call->strand, term); }
static bool is_lost(const Call *call) { return call->strand->fate == STRAND_LOST; }

static void go_on(Strand *strand, uintptr_t after, Term result) {
    static const Register clobbered[] = {RCX, RDX, RSI, RDI, R8, R9, R10, R11};
    Processor *processor = &strand->processor;
    for (size_t i = 0; i < COUNT_OF(clobbered); i++)
        pieces_write(processor->registers[clobbered[i]], sizeof(Word), TERM_UNKNOWN);
    memset(processor->vectors, 0, sizeof processor->vectors);
    pieces_write(processor->registers[RAX], sizeof(Word), result);
    strand->flags = (Flags){.kind = FLAGS_UNKNOWN};
    *strand_code(strand) = after;
}

/* Each of these returns the function's result. It settles its arguments before it changes the strand. */

static Term refuse_main(const Call *call) {
    strand_require(call->strand, term_not(term_with(OP_EQUAL, pointer(call, RDI), (uintptr_t)cbc__main)));
    return TERM_UNKNOWN;
}

static Term check_range(const Call *call, bool writes) {
    accesses_check(call->strand, pointer(call, RDI), settled(call, pointer(call, RSI)), writes);
    return TERM_UNKNOWN;
}

static Term read_range(const Call *call) { return check_range(call, false); }
static Term write_range(const Call *call) { return check_range(call, true); }

static Term count_bits(const Call *call) { return term_with(OP_COUNT_BITS, pointer(call, RDI), UINT64_MAX); }

/* The helpers of libc/trapping.c that remainders and absolute values need. They wrap, as those do. */
static Term product(const Call *call, size_t size) {
    return term_low(term_apply(OP_MUL, strand_get(call->strand, RDI, size), strand_get(call->strand, RSI, size)), size);
}

static Term negation(const Call *call, size_t size) {
    return term_low(term_apply(OP_SUB, term_constant(0), strand_get(call->strand, RDI, size)), size);
}

static Term multiply_ints(const Call *call) { return product(call, sizeof(int)); }
static Term multiply_longs(const Call *call) { return product(call, sizeof(long)); }
static Term negate_int(const Call *call) { return negation(call, sizeof(int)); }
static Term negate_long(const Call *call) { return negation(call, sizeof(long)); }

static Term move_memory(const Call *call) {
    Piece pieces[ACCESSES_WIDEST];
    size_t size = settled(call, pointer(call, RDX));
    if (size) {
        accesses_load(call->strand, pointer(call, RSI), pieces, size);
        accesses_store(call->strand, pointer(call, RDI), pieces, size);
    }
    return pointer(call, RDI);
}

/* Its ends must be the same or apart, as they are if only one is on the stack. */
static Term copy_memory(const Call *call) {
    Word size = settled(call, pointer(call, RDX));
    Term to = pointer(call, RDI), from = pointer(call, RSI), gap = term_apply(OP_SUB, to, from);
    if (size && to && from && term_meaning(to)->in_frame == term_meaning(from)->in_frame) {
        Term is_near = term_with(OP_BELOW, term_with(OP_ADD, gap, size - 1), 2 * size - 1);
        strand_require(call->strand, term_apply(OP_EQUAL, is_near, term_with(OP_EQUAL, gap, 0)));
    }
    return move_memory(call);
}

static Term set_memory(const Call *call) {
    Piece pieces[ACCESSES_WIDEST];
    size_t size = settled(call, pointer(call, RDX));
    Term word = term_with(OP_MUL, strand_get(call->strand, RSI, 1), UINT64_MAX / UINT8_MAX);
    for (size_t i = 0; i < least(size, ACCESSES_WIDEST); i += sizeof(Word))
        pieces_write(pieces + i, sizeof(Word), word);
    if (size)
        accesses_store(call->strand, pointer(call, RDI), pieces, size);
    return pointer(call, RDI);
}

static Term block(const Call *call) {
    accesses_require_unchanged(call->strand);
    if (!is_lost(call))
        call->strand->fate = STRAND_DONE;
    return TERM_UNKNOWN;
}

static Term choose_at(const Call *call, uintptr_t fair_site) {
    Strand *strand = call->strand;
    Choice choice = {.count = (int)settled(call, integer(call, RDI)), .fair_site = fair_site};
    static Choices earlier;
    label_choices(strand->at.label, &earlier);
    if (choice.count > MAX_OUTCOMES || earlier.count >= MAX_CHOICES)
        strand_lose(strand);
    if (is_lost(call) || choice.count <= 0)
        return block(call);
    Label before = strand->at.label;
    strand->at.label = label_extend(before, &choice);
    for (choice.value = 1; choice.value < choice.count; choice.value++) {
        Strand *other = strands_fork(strand);
        other->at.label = label_extend(before, &choice);
        go_on(other, call->after, term_constant((Word)choice.value));
        strands_give(other);
    }
    return term_constant(0);
}

static Term choose(const Call *call) { return choose_at(call, 0); }
static Term choose_fair(const Call *call) { return choose_at(call, call->after); }

static Term accept(const Call *call) {
    Label *label = &call->strand->at.label;
    if (!actor_is_watcher(call->actor))
        strand_lose(call->strand);
    else if (!label_infos[*label].accepts)
        *label = label_extend(*label, &(Choice){.count = 1, .fair_site = CHOICE_ACCEPT});
    return TERM_UNKNOWN;
}

/* The machine must be the first to reach a site, so that it notes that. */
static bool is_reached(const Call *call) {
    const cbc__site *site = (const cbc__site *)settled(call, pointer(call, RDI));
    return site >= sites_start && site < sites_stop && site->reached;
}

static Term check_assertion(const Call *call) {
    Term fails = is_reached(call) ? term_with(OP_EQUAL, integer(call, RSI), 0) : term_constant(1);
    strand_require(call->strand, term_not(fails));
    return TERM_UNKNOWN;
}

static Term cover(const Call *call) {
    if (!is_reached(call))
        strand_require(call->strand, term_with(OP_EQUAL, integer(call, RSI), 0));
    return TERM_UNKNOWN;
}

static Term holder_is(const Call *call, int holder) {
    Piece pieces[sizeof holder];
    accesses_load(call->strand, pointer(call, RDI), pieces, sizeof(cbc_mutex));
    return term_with(OP_EQUAL, pieces_read(pieces, sizeof holder), (Word)holder);
}

static Term set_holder(const Call *call, int holder) {
    Piece pieces[sizeof holder];
    pieces_write(pieces, sizeof holder, term_constant((Word)holder));
    accesses_store(call->strand, pointer(call, RDI), pieces, sizeof(cbc_mutex));
    call->strand->at.locks += holder ? 1 : -1;
    if (call->strand->at.staged || call->strand->at.progress != STEP_IN_SEGMENT) /* its continuation has its count */
        strand_lose(call->strand);
    return TERM_UNKNOWN;
}

static Term lock(const Call *call) {
    Strand *rest;
    bool is_free = strands_decide(call->strand, holder_is(call, 0), &rest);
    if (rest) {
        block(&(Call){rest, call->actor, call->after});
        strands_give(rest);
    }
    return is_free ? set_holder(call, machine_as_holder(call->actor)) : block(call);
}

static Term unlock(const Call *call) {
    strand_require(call->strand, holder_is(call, machine_as_holder(call->actor)));
    return set_holder(call, 0);
}

static Term self(const Call *call) { return term_constant(call->actor < MAX_TASKS ? (Word)call->actor : UINT32_MAX); }

static Term is_at(const Call *call) {
    Word task = settled(call, integer(call, RDI)), stub = settled(call, pointer(call, RSI));
    ABI_EACH(segment, segments)
        if ((uintptr_t)segment->stub == stub && machine_asked_about(segment) && task < MAX_TASKS) {
            Term answer = resumption_is_at((Actor)task, stub);
            if (answer)
                return answer;
        }
    strand_lose(call->strand);
    return TERM_UNKNOWN;
}

static Term stage(const Call *call) {
    Point *at = &call->strand->at;
    const cbc__segment *segment = (const cbc__segment *)settled(call, pointer(call, RDI));
    if (at->staged || at->progress != STEP_IN_SEGMENT)
        strand_lose(call->strand);
    resumption_stage(call->strand, at->staged = segment, pointer(call, RSI));
    return pointer(call, RDI);
}

/* The machine must be the first to complete a segment too. */
static void finish_segment(Strand *strand, Progress progress) {
    if (strand->at.progress != STEP_IN_SEGMENT || !machine_completed(strand->at.segment))
        strand_lose(strand);
    strand->at.progress = progress;
    strand->at.staged = nullptr;
}

static Term leave(const Call *call) {
    const cbc__segment *next = call->strand->at.staged;
    strand_require(call->strand, term_with(OP_EQUAL, pointer(call, RDI), (uintptr_t)next));
    if (!next || is_lost(call) || (call->actor < MAX_TASKS && reduction_may_join(next)))
        strand_lose(call->strand);
    finish_segment(call->strand, STEP_HAS_LEFT);
    return pointer(call, RDI);
}

static Term end(const Call *call) {
    if (call->strand->at.staged || call->strand->at.locks)
        strand_lose(call->strand);
    if (call->actor < MAX_TASKS)
        resumption_end(call->strand);
    finish_segment(call->strand, STEP_HAS_ENDED);
    return term_constant(0);
}

static const struct {
    const void *function;
    Term (*model)(const Call *call);
} models[] = {
    {outside___cyg_profile_func_enter, refuse_main},
    {outside___cyg_profile_func_exit, refuse_main},
    {outside___tsan_read_range, read_range},
    {outside___tsan_write_range, write_range},
    {outside___popcountdi2, count_bits},
    {outside_libc___mulvsi3, multiply_ints},
    {outside_libc___mulvdi3, multiply_longs},
    {outside_libc___negvsi2, negate_int},
    {outside_libc___negvdi2, negate_long},
    {outside_libc_memcpy, copy_memory},
    {outside_libc_memmove, move_memory},
    {outside_libc_memset, set_memory},
    {cbc__block, block},
    {cbc_choose, choose},
    {cbc_choose_fair, choose_fair},
    {cbc_accept, accept},
    {cbc__assert, check_assertion},
    {cbc__cover, cover},
    {cbc_lock, lock},
    {cbc_unlock, unlock},
    {cbc_self, self},
    {cbc__at, is_at},
    {cbc__stage, stage},
    {cbc__leave, leave},
    {cbc__end, end},
};

static void call_program(Strand *strand, uintptr_t function, uintptr_t after) {
    Piece pieces[sizeof(Word)];
    pieces_write(pieces, sizeof(Word), term_constant(after));
    accesses_push(strand, pieces);
    *strand_code(strand) = after;
    if (strand->at.depth == STRAND_CALLS)
        strand_lose(strand);
    else
        strand->at.code[++strand->at.depth] = function;
}

static Term call_outside(const Call *call, uintptr_t function) {
    HookedAccess access = inspection_access(function);
    if (access.size) {
        accesses_check(call->strand, pointer(call, RDI), access.size, access.writes);
        return TERM_UNKNOWN;
    }
    for (size_t i = 0; function && i < COUNT_OF(models); i++)
        if ((uintptr_t)models[i].function == function)
            return models[i].model(call);
    strand_lose(call->strand);
    return TERM_UNKNOWN;
}

void calls_make(Strand *strand, uintptr_t function, uintptr_t after) {
    if (inspection_is_program(function))
        call_program(strand, function, after);
    else if (function && function == (uintptr_t)outside___fentry__) /* it keeps every register that matters */
        *strand_code(strand) = after;
    else
        go_on(strand, after, call_outside(&(Call){strand, label_actor(strand->at.label), after}, function));
}
