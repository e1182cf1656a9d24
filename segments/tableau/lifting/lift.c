#include "tableau/lifting/lift.h"

#include "machine/inspection.h"
#include "tableau/lifting/accesses.h"
#include "tableau/lifting/fields.h"
#include "tableau/lifting/resumption.h"
#include "tableau/lifting/strands.h"
#include "tableau/lifting/x86.h"

/* An invariant's step is no edge, nor is one in which a property segment ends. */
static void finish(Strand *strand, Actor actor) {
    bool ends = strand->at.progress == STEP_HAS_ENDED;
    strand->fate = strand->at.progress == STEP_IN_SEGMENT || strand->at.staged ? STRAND_LOST : STRAND_DONE;
    if (strand->fate == STRAND_LOST ||
        (actor_is_watcher(actor) && (ends || machine_watcher(actor_watcher(actor))->is_invariant)))
        return;
    accesses_commit(strand);
    fields_change(strand, inspection_continuation_cell(actor), pieces_read(strand->processor.next, sizeof(Word)));
    fields_add_exit(strand, ends ? label_ending(strand->at.label) : strand->at.label);
}

/* So that the strands of all segments are merged before they are finished. */
static void forget_segment(Strand *strand) {
    strand_set_stack(strand, term_frame_address(STRAND_STACK_TOP));
    memset(&strand->processor, 0, offsetof(Processor, next));
    strand->at.segment = nullptr;
    strand->at.locks = strand->at.is_daemon = 0;
}

Circuit *lift(Actor actor, size_t budget) {
    netlist_open();
    terms_open();
    fields_open();
    accesses_open(actor);
    resumption_start(strands_open(), actor);
    for (Strand *strand; (strand = strands_take()); strands_give(strand)) {
        if (netlist_effort > budget || (strand->at.depth && !inspection_is_program(*strand_code(strand)))) {
            strand_lose(strand);
        } else if (!strand->at.depth) {
            finish(strand, actor);
        } else {
            x86_step(strand);
            if (!strand->at.depth)
                forget_segment(strand);
        }
    }
    return netlist_close();
}
