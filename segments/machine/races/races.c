#include "machine/races/races.h"

#include "base/basics.h"
#include "base/intern.h"
#include "machine/heap/arenas.h"
#include "machine/memory.h"
#include "machine/running.h"
#include "machine/stacks/thread_locals.h"
#include "machine/tasks.h"

enum {
    MAX_RECORDS = 1 << 14,
    LOOK_BACK = 32, /* records that a new access is merged with, if it can be */
};

typedef enum : uint16_t { RECORD_OPERAND, RECORD_PLAIN, RECORD_DEATH, RECORD_RELEASE } RecordKind;

/* It has no padding, so that equal lists are interned as one. */
typedef struct {
    uintptr_t address, code;
    uint32_t size;
    RecordKind kind;
    uint16_t writes;
} Record;

typedef struct {
    const Record *first, *end;
} Records;

typedef ARRAY(Record) Log;

bool races_are_sought;

/* A segment may acquire and release after its accesses, so then each step reads all open lists, and may shorten them.
 * With threads alone, a step only asks whether they conflict with it. */
static bool has_segments;
static InternTable lists;
static Log step_log;
static bool any_open, any_unasked;
static size_t repeated_reads;
static ARRAY(const void *) acquired;

void machine_seek_races(void) { races_are_sought = true; }
bool machine_seeks_races(void) { return races_are_sought; }

void races_open(void) {
    ABI_EACH(segment, segments)
        has_segments |= !segment->generated;
}

static bool is_checked(void) { return races_are_sought && running_is_task(); }

static uint32_t number_of(const Log *log) {
    return log->count ? intern(&lists, log->items, log->count * sizeof(Record)) : 0;
}

/* They last until the next list is numbered. */
static Records list_of(uint32_t number) {
    const Record *first = number ? intern_bytes(&lists, number) : nullptr;
    return (Records){first, number ? first + intern_size(&lists, number) / sizeof(Record) : nullptr};
}

static bool is_acquired(const Record *record) {
    ARRAY_EACH(object, acquired)
        if (record->kind == RECORD_RELEASE && record->address == (uintptr_t)*object)
            return true;
    return false;
}

/* Those of a task's open records that the running step has not been ordered after. */
static Records unordered(Actor task) {
    Records records = list_of(registers.open[task]);
    for (const Record *record = records.first; acquired.count && record != records.end; record++)
        if (is_acquired(record))
            records.first = record + 1;
    return records;
}

static const Record *find_conflict(Records open, const Record *access) {
    for (const Record *record = open.first; record != open.end; record++)
        if (record->kind != RECORD_RELEASE && (record->writes || access->writes) &&
            record->address < access->address + access->size && access->address < record->address + record->size)
            return record;
    return nullptr;
}

static void read_all_open(void) {
    memory_note(&memory_registers, registers.open, (size_t)machine_task_count() * sizeof *registers.open, 0);
}

static void check(const Record *access) {
    for (Actor task = 0; task < machine_task_count(); task++) {
        const Record *earlier = task == running.actor ? nullptr : find_conflict(unordered(task), access);
        if (!earlier)
            continue;
        read_all_open();
        if (earlier->kind == RECORD_DEATH)
            fault_raise(FAULT_MEMORY, "%s through a pointer to a dead local of task %d",
                        access->writes ? "write" : "read", task);
        uintptr_t address = earlier->address > access->address ? earlier->address : access->address;
        size_t size = least(earlier->address + earlier->size, access->address + access->size) - address;
        step.race = (Race){(const void *)address,
                           size,
                           {task, earlier->code, earlier->writes},
                           {running.actor, access->code, access->writes}};
        fault_raise(FAULT_RACE, "task %d and task %d access the same memory, and nothing orders them", task,
                    running.actor);
    }
}

/* The record that an access may join: one that says as much already, or one of the same code that it continues. */
static Record *find_kin(const Record *access, bool *is_covered) {
    for (size_t back = 1; back <= least(step_log.count, LOOK_BACK); back++) {
        Record *record = &step_log.items[step_log.count - back];
        uintptr_t end = record->address + record->size, access_end = access->address + access->size;
        if (record->kind == RECORD_RELEASE)
            break;
        *is_covered = record->address <= access->address && access_end <= end && record->kind >= access->kind &&
                      record->writes >= access->writes;
        if (*is_covered ||
            (record->code == access->code && record->kind == access->kind && record->writes == access->writes &&
             (end == access->address || access_end == record->address)))
            return record;
    }
    return nullptr;
}

static void append(Record record) {
    if (step_log.count == MAX_RECORDS)
        fault_raise(FAULT_REFUSED, "a step makes more than %d separate accesses, too many to check for races",
                    MAX_RECORDS);
    ARRAY_PUSH(step_log, record);
}

void races_note(const void *address, size_t size, bool writes, bool is_plain) {
    if (!is_checked() ||
        (has_segments && tasks_running_kind() == TASK_SEGMENTS && thread_locals_of_main_contain(address)))
        return;
    Record access = {(uintptr_t)address, running_code(), (uint32_t)size, is_plain ? RECORD_PLAIN : RECORD_OPERAND,
                     writes};
    bool is_covered = false;
    Record *kin = find_kin(&access, &is_covered);
    repeated_reads = is_covered && !writes ? repeated_reads + 1 : 0;
    if (is_covered) { /* the last of equal accesses stands for them, so that it matters less how the step began */
        if (kin->size == access.size && kin->kind == access.kind && kin->writes == access.writes)
            kin->code = access.code;
        return;
    }
    check(&access);
    any_unasked = true;
    any_open |= is_plain;
    if (kin)
        *kin =
            (Record){least(kin->address, access.address), kin->code, kin->size + access.size, kin->kind, kin->writes};
    else
        append(access);
}

bool races_any_open(void) { return any_open; }
size_t races_repeated_reads(void) { return repeated_reads; }

void races_note_death(const void *address, size_t size) {
    if (is_checked())
        append((Record){(uintptr_t)address, 0, (uint32_t)size, RECORD_DEATH, true});
}

void races_forget(const void *address, size_t size) {
    ARRAY_EACH(record, step_log)
        if (record->kind == RECORD_PLAIN && record->address >= (uintptr_t)address &&
            record->address + record->size <= (uintptr_t)address + size)
            record->kind = RECORD_OPERAND;
}

static void release(const void *object) {
    if (any_open)
        append((Record){.address = (uintptr_t)object, .kind = RECORD_RELEASE});
}

void races_synchronise(const void *object, bool releases) {
    if (!is_checked() || !has_segments)
        return;
    ARRAY_PUSH(acquired, object);
    if (releases)
        release(object);
}

void races_note_spawn(Actor child) {
    if (is_checked())
        release(&registers.next[child]);
}

void races_begin_step(void) {
    step_log.count = acquired.count = repeated_reads = 0;
    any_open = any_unasked = false;
    if (!is_checked() || !has_segments)
        return;
    read_all_open();
    races_synchronise(&registers.next[running.actor], false);
}

static bool conflicts(uint64_t open, uintptr_t accesses) {
    Records asked = list_of((uint32_t)accesses);
    for (const Record *access = asked.first; access != asked.end; access++)
        if (find_conflict(list_of((uint32_t)open), access))
            return true;
    return false;
}

void races_ask(void) {
    if (!any_unasked || has_segments)
        return;
    any_unasked = false;
    uint32_t accesses = number_of(&step_log);
    for (Actor task = 0; task < machine_task_count(); task++)
        if (task != running.actor)
            memory_ask(&registers.open[task], conflicts, accesses);
}

/* Sets a task's open records to those of a list that `keep` lets through, as it leaves them. */
static void keep_open(Actor task, Records records, bool (*keep)(Record *record)) {
    static Log kept;
    kept.count = 0;
    for (const Record *old = records.first; old != records.end; old++) {
        Record record = *old;
        if (keep(&record) && (kept.count || record.kind != RECORD_RELEASE))
            ARRAY_PUSH(kept, record);
    }
    uint32_t number = number_of(&kept);
    if (number != MEMORY_GET(open[task]))
        MEMORY_SET(open[task], number);
}

static bool outlives_step(Record *record) {
    uintptr_t live = running.suspension ? (uintptr_t)running.suspension : running.stack + CONTEXT_STACK_SIZE;
    return record->kind == RECORD_DEATH ||
           (record->kind != RECORD_OPERAND && (record->address < running.stack || record->address >= live));
}

static bool always(Record *record) { return record; }

void races_end_step(void) {
    if (!is_checked())
        return;
    races_ask();
    if (step.outcome != STEP_DONE)
        return;
    for (Actor task = 0; acquired.count && task < machine_task_count(); task++)
        if (task != running.actor)
            keep_open(task, unordered(task), always);
    keep_open(running.actor,
              (Records){step_log.items, step_log.count ? step_log.items + step_log.count : step_log.items},
              outlives_step);
}

static uint64_t (*renaming)(uint64_t address);

static bool follow_block(Record *record) {
    Slot slot = arenas_slot_at(record->address);
    if (slot.arena && slot_header(slot)->state != SLOT_LIVE)
        return false;
    record->address = renaming(record->address);
    return true;
}

void races_rename(uint64_t (*rename)(uint64_t address)) {
    renaming = rename;
    for (Actor task = 0; races_are_sought && task < machine_task_count(); task++)
        keep_open(task, list_of(registers.open[task]), follow_block);
}

void races_close_all(void) {
    for (Actor task = 0; races_are_sought && task < machine_task_count(); task++)
        keep_open(task, list_of(0), always);
}
