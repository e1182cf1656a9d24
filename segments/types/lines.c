/* The line tables (DWARF 2 to 5): programs for a small machine that emits a row wherever the place changes. */
#include <stdlib.h>

#include "types/reader.h"

enum {
    LNS_EXTENDED,
    LNS_COPY,
    LNS_ADVANCE_PC,
    LNS_ADVANCE_LINE,
    LNS_SET_FILE,
    LNS_CONST_ADD_PC = 8,
    LNS_FIXED_ADVANCE_PC
};
enum { LNE_END_SEQUENCE = 1, LNE_SET_ADDRESS };
enum { LNCT_PATH = 1, LNCT_DIRECTORY };

typedef ARRAY(const char *) Paths;

typedef struct {
    const Debug *debug;
    unsigned offset_size, instruction_size, line_range, opcode_base;
    int8_t line_base;
    Cursor operand_counts, program;
    Paths directories, files;
} Table;

typedef struct {
    uintptr_t start, end;
    Place place;
} Span;

typedef struct {
    uintptr_t address;
    uint64_t file;
    int64_t line;
    Span open; /* begun by the last row; its start is 0 if there was none */
} Machine;

static ARRAY(Span) spans;

/* Directory 0 is the one that the compiler ran in, which the user did not name. */
static const char *join(const Table *table, uint64_t directory, const char *name) {
    if (name[0] == '/' || !directory || directory >= table->directories.count)
        return name;
    return alloc_printf("%s/%s", table->directories.items[directory], name);
}

/* Before version 5, both lists count from 1 and end with an empty name. */
static void read_old_paths(Table *table, Cursor *header) {
    ARRAY_PUSH(table->directories, nullptr);
    ARRAY_PUSH(table->files, nullptr);
    for (const char *name; *(name = cursor_string(header));)
        ARRAY_PUSH(table->directories, name);
    for (const char *name; *(name = cursor_string(header));) {
        ARRAY_PUSH(table->files, join(table, cursor_unsigned(header), name));
        cursor_unsigned(header); /* time */
        cursor_unsigned(header); /* size */
    }
}

/* In version 5, a list begins with the meaning and form of each field. */
static void read_paths(Table *table, Cursor *header, Paths *paths) {
    unsigned fields = cursor_byte(header);
    Cursor format = *header;
    for (unsigned i = 0; i < 2 * fields; i++)
        cursor_unsigned(header);
    for (uint64_t count = cursor_unsigned(header); count && cursor_left(header); count--) {
        Cursor field = format;
        const char *name = "";
        uint64_t directory = 0;
        for (unsigned i = 0; i < fields; i++) {
            uint64_t meaning = cursor_unsigned(&field);
            Value value = entries_read_value(table->debug, table->offset_size, cursor_unsigned(&field), header);
            if (meaning == LNCT_PATH && value.kind == VALUE_TEXT)
                name = value.text;
            else if (meaning == LNCT_DIRECTORY)
                directory = value.number;
        }
        ARRAY_PUSH(*paths, join(table, directory, name));
    }
}

static Table read_table(const Debug *debug, uint64_t offset) {
    Table table = {.debug = debug};
    Cursor section = cursor_from(debug->line, offset);
    table.program = cursor_take_record(&section, &table.offset_size);
    uint64_t version = cursor_fixed(&table.program, 2);
    cursor_take(&table.program, version >= 5 ? 2 : 0); /* sizes of an address and a selector */
    Cursor header = cursor_take(&table.program, cursor_fixed(&table.program, table.offset_size));
    table.instruction_size = cursor_byte(&header);
    cursor_take(&header, version >= 4 ? 2 : 1); /* operations an instruction, and default_is_stmt */
    table.line_base = (int8_t)cursor_byte(&header);
    table.line_range = cursor_byte(&header);
    table.opcode_base = cursor_byte(&header);
    table.operand_counts = cursor_take(&header, table.opcode_base - 1);
    if (version >= 5) {
        read_paths(&table, &header, &table.directories);
        read_paths(&table, &header, &table.files);
    } else {
        read_old_paths(&table, &header);
    }
    return table;
}

/* Line 0 marks code that the compiler made up, which is put down to the line before. */
static void emit_row(const Table *table, Machine *machine) {
    machine->open.end = machine->address;
    if (machine->open.start && machine->open.start < machine->open.end)
        ARRAY_PUSH(spans, machine->open);
    machine->open.start = machine->address;
    if (machine->line && machine->file < table->files.count)
        machine->open.place = (Place){table->files.items[machine->file], (int)machine->line};
}

static void run_extended(const Table *table, Machine *machine, Cursor instruction) {
    unsigned opcode = cursor_byte(&instruction);
    if (opcode == LNE_SET_ADDRESS) {
        machine->address = cursor_fixed(&instruction, 8);
    } else if (opcode == LNE_END_SEQUENCE) {
        emit_row(table, machine);
        *machine = (Machine){.file = 1, .line = 1};
    }
}

static uintptr_t special_advance(const Table *table, unsigned opcode) {
    return (uintptr_t)(opcode - table->opcode_base) / table->line_range * table->instruction_size;
}

static void run_instruction(Table *table, Machine *machine) {
    Cursor *program = &table->program;
    unsigned opcode = cursor_byte(program);
    if (opcode >= table->opcode_base) {
        machine->address += special_advance(table, opcode);
        machine->line += table->line_base + (int)((opcode - table->opcode_base) % table->line_range);
        emit_row(table, machine);
        return;
    }
    switch (opcode) {
    case LNS_EXTENDED: run_extended(table, machine, cursor_take(program, cursor_unsigned(program))); break;
    case LNS_COPY: emit_row(table, machine); break;
    case LNS_ADVANCE_PC: machine->address += cursor_unsigned(program) * table->instruction_size; break;
    case LNS_ADVANCE_LINE: machine->line += cursor_signed(program); break;
    case LNS_SET_FILE: machine->file = cursor_unsigned(program); break;
    case LNS_CONST_ADD_PC: machine->address += special_advance(table, 255); break;
    case LNS_FIXED_ADVANCE_PC: machine->address += cursor_fixed(program, 2); break;
    default:
        for (unsigned i = 0; i < table->operand_counts.at[opcode - 1]; i++)
            cursor_unsigned(program);
    }
}

void types_add_lines(const Source *source) {
    Value offset = entry_value(source->entries.items, AT_LINES);
    if (offset.kind == VALUE_NONE)
        return;
    Table table = read_table(source->debug, offset.number);
    Machine machine = {.file = 1, .line = 1};
    while (table.line_range && cursor_left(&table.program))
        run_instruction(&table, &machine);
    free(table.directories.items);
    free(table.files.items);
}

static int compare_spans(const void *left, const void *right) {
    uintptr_t a = ((const Span *)left)->start, b = ((const Span *)right)->start;
    return (a > b) - (a < b);
}

void types_sort_lines(void) {
    if (spans.count)
        qsort(spans.items, spans.count, sizeof(Span), compare_spans);
}

static int locate(const void *key, const void *item) {
    uintptr_t code = *(const uintptr_t *)key;
    const Span *span = item;
    return (code >= span->end) - (code < span->start);
}

Place types_place(uintptr_t code) {
    const Span *span = spans.count ? bsearch(&code, spans.items, spans.count, sizeof(Span), locate) : nullptr;
    return span ? span->place : (Place){};
}
