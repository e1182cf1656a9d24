#include "tableau/verdicts.h"

#include <stdlib.h>
#include <string.h>

#include "machine/heap/heap.h"
#include "report/growth.h"
#include "report/replay.h"
#include "tableau/findings.h"
#include "tableau/store/packing.h"

/* A private step that the reduction joined on is left out if its task takes no real step later, since nobody can tell.
 * All count before a deadlock or a move of main, for which every task must have come to rest. */
static Moves moves_of(const Finding *finding) {
    const Label *path = finding->path.items;
    size_t needed_before[ACTOR_COUNT] = {[ACTOR_MAIN] = finding->fault.kind == FAULT_DEADLOCK ? SIZE_MAX : 0};
    for (size_t i = 0; i < finding->path.count; i++)
        if (!label_infos[path[i]].is_then && i > needed_before[label_actor(path[i])])
            needed_before[label_actor(path[i])] = i;

    Moves moves = {};
    for (size_t i = 0; i < finding->path.count; i++) {
        const LabelInfo *info = &label_infos[path[i]];
        Move move = {.actor = info->is_then ? info->value : info->actor};
        if (!info->is_then)
            label_choices(path[i], &move.choices);
        if (!info->is_then || i < needed_before[move.actor] || i < needed_before[ACTOR_MAIN])
            ARRAY_PUSH(moves, move);
    }
    return moves;
}

static void add_violation(Report *report, const Finding *finding) {
    Violation violation = {.fault = finding->fault, .is_lasso = finding->is_lasso, .loop = finding->loop};
    violation.property = finding->watcher < 0 ? nullptr : machine_watcher_name(finding->watcher);
    if (finding->watcher >= 0 && machine_watcher(finding->watcher)->property)
        violation.formula = machine_watcher(finding->watcher)->property->text;
    violation.moves = moves_of(finding);
    const char *mismatch = replay(&violation);
    if (mismatch)
        report->error = alloc_printf("the program does not repeat itself: %s", mismatch);
    else
        ARRAY_PUSH(report->violations, violation);
}

/* Finite counterexamples come first, as they are the easier to read. */
static int by_length(const void *left, const void *right) {
    const Violation *a = left, *b = right;
    if (a->is_lasso != b->is_lasso)
        return a->is_lasso - b->is_lasso;
    return a->steps != b->steps ? (a->steps > b->steps) - (a->steps < b->steps)
                                : a->fault.place.line - b->fault.place.line;
}

static void add_findings(Report *report) {
    for (uint32_t number = 1; number <= findings_count(); number++) {
        const Finding *finding = findings_get(number);
        if (finding->reached && finding->fault.kind != FAULT_REFUSED)
            add_violation(report, finding);
        else if (finding->reached && !report->error)
            report->error = report_describe(&finding->fault);
    }
    if (report->violations.count)
        qsort(report->violations.items, report->violations.count, sizeof(Violation), by_length);
}

/* A line in a header is a site in each file that includes it. Returns the first of them if none was reached. */
static bool is_first_unreached(const cbc__site *site) {
    if (site->reached)
        return false;
    ABI_EACH(twin, sites)
        if (twin->line == site->line && twin->kind == site->kind && (twin->reached || twin < site) &&
            strcmp(twin->file, site->file) == 0 && strcmp(twin->text, site->text) == 0)
            return false;
    return true;
}

static void add_failed_covers(Report *report) {
    ABI_EACH(site, sites) {
        if (site->kind != CBC__COVER || !is_first_unreached(site))
            continue;
        Violation violation = {.fault = {.kind = FAULT_COVER, .place = {site->file, site->line}}};
        snprintf(violation.fault.message, sizeof violation.fault.message, "cbc_cover(%s) holds on no run", site->text);
        ARRAY_PUSH(report->violations, violation);
    }
}

static void add_what_never_happened(Report *report) {
    ABI_EACH(segment, segments)
        if (!segment->generated && !machine_completed(segment))
            ARRAY_PUSH(report->never, (Never){NEVER_COMPLETED, segment->name, {segment->file, segment->line}});
    ABI_EACH(site, sites)
        if ((site->kind == CBC__ASSERT || site->kind == CBC__PREMISE) && is_first_unreached(site))
            ARRAY_PUSH(
                report->never,
                (Never){site->kind == CBC__ASSERT ? NEVER_REACHED : NEVER_HELD, site->text, {site->file, site->line}});
}

/* Such a step ends its run in a way that no formula speaks of. */
static bool some_step_failed(const Report *report) {
    ARRAY_EACH(violation, report->violations)
        if (!violation->property && violation->fault.kind != FAULT_DEADLOCK && violation->fault.kind != FAULT_COVER)
            return true;
    return false;
}

static Verdict verdict_of_watcher(const Report *report, const Coverage *coverage, int watcher) {
    bool decided = machine_watcher(watcher)->is_invariant ? coverage->program
                                                          : coverage->watchers[watcher] && !some_step_failed(report);
    for (uint32_t number = 1; number <= findings_count(); number++) {
        const Finding *finding = findings_get(number);
        if (finding->reached && finding->watcher == watcher && finding->fault.kind == FAULT_PROPERTY)
            return VERDICT_VIOLATED;
        decided = decided && !(finding->reached && finding->watcher == watcher);
    }
    return decided && !report->error ? VERDICT_VALID : VERDICT_INCOMPLETE;
}

/* The instances of a forall, and watchers that start at one segment, share a name and a verdict. */
static void add_verdict(Report *report, const char *name, const char *text, Verdict verdict) {
    ARRAY_EACH(property, report->properties) {
        if (strcmp(property->name, name) != 0)
            continue;
        if (property->verdict != VERDICT_VIOLATED && verdict != VERDICT_VALID)
            property->verdict = verdict;
        return;
    }
    ARRAY_PUSH(report->properties, (PropertyVerdict){name, text, verdict});
}

static bool has_instances(const cbc__property *property) {
    for (int w = 0; w < machine_watcher_count(); w++)
        if (machine_watcher(w)->property == property)
            return true;
    return false;
}

static void add_properties(Report *report, const Coverage *coverage) {
    ABI_EACH(property, properties)
        if (!(property->flags & CBC__QUIET))
            add_verdict(report, property->name, property->text,
                        has_instances(property) || coverage->program ? VERDICT_VALID : VERDICT_INCOMPLETE);
    for (int w = 0; w < machine_watcher_count(); w++) {
        const Watcher *watcher = machine_watcher(w);
        report->assumes_fairness |= !watcher->is_invariant && !report->simulation.was_made;
        if (!watcher->is_quiet)
            add_verdict(report, watcher->name, watcher->name, verdict_of_watcher(report, coverage, w));
    }
}

static void add_growth(Report *report) {
    machine_retract(); /* a limit may have stopped the search within a step */
    ARRAY_EACH(field, packing.fields)
        growth_offer(report, (*field)->cell, packing_value_count(*field));
}

void verdicts_fill(Report *report, const Coverage *coverage, bool keep_going) {
    report->assumes_no_block_order = heap_is_used();
    add_findings(report);
    if (coverage->program && !report->error && !some_step_failed(report))
        add_failed_covers(report);
    add_properties(report, coverage);
    if (!keep_going && report->violations.count > 1)
        report->violations.count = 1;
    if (report->violations.count && report->error) { /* the violation stands; the rest was not searched */
        report->incomplete = report->error;
        report->error = nullptr;
    }
    report->verdict = report->violations.count ? VERDICT_VIOLATED
                      : report->error          ? VERDICT_ERROR
                      : report->incomplete     ? VERDICT_INCOMPLETE
                                               : VERDICT_VALID;
    if (report->verdict == VERDICT_VALID)
        add_what_never_happened(report);
    if (report->verdict == VERDICT_INCOMPLETE && packing.fields.count)
        add_growth(report);
}

void verdicts_withhold(Report *report, const Fault *weakness) {
    ARRAY_EACH(property, report->properties)
        if (property->verdict == VERDICT_VALID)
            property->verdict = VERDICT_INCOMPLETE;
    if (report->verdict != VERDICT_VALID)
        return;
    report->verdict = VERDICT_INCOMPLETE;
    report->never.count = 0;
    report->incomplete = alloc_printf(
        "%s, and only sequentially consistent runs were checked; --assume-sc accepts that", report_describe(weakness));
}
