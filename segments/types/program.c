/* Loads the executable, and lists the program's variables and functions. Debug entries give their names and types;
 * the symbol table gives the sizes of variables, and whatever has no entry. */
#include <stdlib.h>

#include "types/elf.h"
#include "types/reader.h"

#define BODY_PREFIX "cbc__body_"

typedef struct {
    uintptr_t start;
    Entry *entry;
} FunctionEntry;

static Elf executable;
static Debug debug;
static const Elf64_Shdr *text, *data[3];
static Sources sources;
static ARRAY(Variable) variables;
static ARRAY(Function) functions;
static ARRAY(FunctionEntry) function_entries;
static bool hides_accesses;

#define SORT(array, compare) \
    ((array).count ? qsort((array).items, (array).count, sizeof *(array).items, compare) : (void)0)
#define SEARCH(key, array, limit, compare) \
    ((limit) ? bsearch(key, (array).items, limit, sizeof *(array).items, compare) : nullptr)

static int order(uintptr_t left, uintptr_t right) { return (left > right) - (left < right); }

static int compare_addresses(const void *left, const void *right) {
    return order((uintptr_t)((const Variable *)left)->address, (uintptr_t)((const Variable *)right)->address);
}

/* Of those at one address, the largest comes first. */
static int compare_variables(const void *left, const void *right) {
    int by_address = compare_addresses(left, right);
    return by_address ? by_address : order(((const Variable *)right)->size, ((const Variable *)left)->size);
}

static int compare_functions(const void *left, const void *right) {
    return order(((const Function *)left)->start, ((const Function *)right)->start);
}

static int compare_function_entries(const void *left, const void *right) {
    return order(((const FunctionEntry *)left)->start, ((const FunctionEntry *)right)->start);
}

static bool in_section(const Elf64_Shdr *section, uintptr_t address) {
    return section && address - section->sh_addr < section->sh_size;
}

static bool in_data(uintptr_t address) {
    return in_section(data[0], address) || in_section(data[1], address) || in_section(data[2], address);
}

/* Whether the entry is one of the program's variables of static storage. */
static bool is_variable(const Entry *entry, uintptr_t *address) {
    if (entry->tag != TAG_VARIABLE)
        return false;
    Value location = entry_value(entry, AT_LOCATION);
    if (location.kind != VALUE_BLOCK || cursor_byte(&location.block) != OP_ADDR)
        return false;
    *address = cursor_fixed(&location.block, 8);
    return !cursor_left(&location.block) && in_data(*address);
}

static bool is_function(const Entry *entry, uintptr_t *start, uintptr_t *end) {
    return entry->tag == TAG_FUNCTION && entry_extent(entry, start, end) && in_section(text, *start);
}

static bool is_of_program(Source *source) {
    uintptr_t start, end;
    ARRAY_EACH(entry, source->entries) {
        if (is_function(entry, &start, &end) || is_variable(entry, &start))
            return true;
    }
    return false;
}

static const char *user_name(const char *name) {
    return name && strncmp(name, BODY_PREFIX, strlen(BODY_PREFIX)) == 0 ? name + strlen(BODY_PREFIX) : name;
}

/* `function` names the one that the entry lies in. */
static void collect(Entry *entry, const char *function) {
    uintptr_t start, end;
    if (entry->tag == TAG_FUNCTION || entry->tag == TAG_INLINED)
        function = user_name(entry_text(entry, AT_NAME));
    if (is_function(entry, &start, &end)) {
        ARRAY_PUSH(functions, (Function){function ? function : "", start, end, entry->source->by_clang});
        ARRAY_PUSH(function_entries, (FunctionEntry){start, entry});
    } else if (is_variable(entry, &start)) {
        const char *name = entry_text(entry, AT_NAME);
        const Type *type = types_of(entry);
        ARRAY_PUSH(variables, (Variable){name ? name : "", function, type, (char *)start, type->size});
    }
    hides_accesses |= types_is_hidden(entry);
    ENTRY_EACH_CHILD(child, entry) {
        collect(child, function);
    }
}

/* Sorts, and keeps one for each address: aliases and empty objects share theirs. */
static void sort_variables(void) {
    SORT(variables, compare_variables);
    size_t kept = 0;
    ARRAY_EACH(variable, variables) {
        if (!kept || variables.items[kept - 1].address != variable->address)
            variables.items[kept++] = *variable;
    }
    variables.count = kept;
}

/* Drops those that have no bytes of their own. */
static void prune_variables(void) {
    size_t kept = 0;
    const char *end = nullptr;
    ARRAY_EACH(variable, variables) {
        if (!variable->size || (kept && variable->address < end))
            continue;
        end = variable->address + variable->size;
        variables.items[kept++] = *variable;
    }
    variables.count = kept;
}

static void add_object(const Elf64_Sym *symbol, size_t described) {
    Variable object = {elf_symbol_name(&executable, symbol), nullptr, &types_unknown, (char *)symbol->st_value,
                       symbol->st_size};
    Variable *known = SEARCH(&object, variables, described, compare_addresses);
    if (!known) {
        ARRAY_PUSH(variables, object);
        return;
    }
    known->size = object.size;
    if (known->size < known->type->size)
        known->type = &types_unknown;
}

static void add_function(const Elf64_Sym *symbol, size_t described) {
    Function function = {user_name(elf_symbol_name(&executable, symbol)), symbol->st_value,
                         symbol->st_value + symbol->st_size, .by_clang = false};
    if (!SEARCH(&function, functions, described, compare_functions))
        ARRAY_PUSH(functions, function);
}

static void add_symbols(void) {
    size_t described_variables = variables.count, described_functions = functions.count;
    for (size_t i = 0; i < executable.symbol_count; i++) {
        const Elf64_Sym *symbol = &executable.symbols[i];
        if (!symbol->st_size || ELF64_ST_TYPE(symbol->st_info) == STT_TLS)
            continue;
        if (in_data(symbol->st_value))
            add_object(symbol, described_variables);
        else if (in_section(text, symbol->st_value))
            add_function(symbol, described_functions);
    }
}

static Cursor debug_section(const char *name) {
    const Elf64_Shdr *section = elf_section(&executable, name);
    const unsigned char *bytes = section ? elf_contents(&executable, section) : nullptr;
    if (!bytes || section->sh_flags & SHF_COMPRESSED)
        return (Cursor){executable.bytes, executable.bytes};
    return (Cursor){bytes, bytes + section->sh_size};
}

static void find_sections(void) {
    text = elf_section(&executable, "cbc_text");
    data[0] = elf_section(&executable, "cbc_data");
    data[1] = elf_section(&executable, "cbc_bss");
    data[2] = elf_section(&executable, "cbc_const");
    debug = (Debug){debug_section(".debug_info"), debug_section(".debug_abbrev"),   debug_section(".debug_str"),
                    debug_section(".debug_line"), debug_section(".debug_line_str"), debug_section(".debug_ranges")};
}

static void read_sources(void) {
    for (Cursor info = debug.info; cursor_left(&info);) {
        Source *source = entries_read(&debug, &info);
        if (source && is_of_program(source))
            ARRAY_PUSH(sources, source);
        else if (source)
            entries_free(source);
    }
}

const char *types_load(void) {
    const char *error = elf_open(&executable, "/proc/self/exe");
    if (error)
        return error;
    if (((const Elf64_Ehdr *)executable.bytes)->e_type != ET_EXEC)
        return "the executable is position-independent";
    if (!executable.symbol_count)
        return "the executable has been stripped of its symbols";
    find_sections();
    read_sources();
    if (text && !sources.count)
        return "the executable has no uncompressed DWARF 4 debug information for the program";

    types_build(&sources);
    ARRAY_EACH(source, sources) {
        collect((*source)->entries.items, nullptr);
        types_add_lines(*source);
    }
    types_sort_lines();
    SORT(function_entries, compare_function_entries);
    SORT(functions, compare_functions);
    sort_variables();

    add_symbols();
    SORT(functions, compare_functions);
    sort_variables();
    prune_variables();
    return nullptr;
}

const Variable *types_variables(size_t *count) {
    *count = variables.count;
    return variables.items;
}

static int locate_variable(const void *key, const void *item) {
    const Variable *variable = item;
    uintptr_t address = *(const uintptr_t *)key, start = (uintptr_t)variable->address;
    return (address >= start + variable->size) - (address < start);
}

const Variable *types_variable_at(const void *address) {
    uintptr_t key = (uintptr_t)address;
    return SEARCH(&key, variables, variables.count, locate_variable);
}

static int locate_function(const void *key, const void *item) {
    const Function *function = item;
    uintptr_t code = *(const uintptr_t *)key;
    return (code >= function->end) - (code < function->start);
}

const Function *types_functions(size_t *count) {
    *count = functions.count;
    return functions.items;
}

const Function *types_function_at(uintptr_t code) { return SEARCH(&code, functions, functions.count, locate_function); }

Entry *types_function_entry(const Function *function) {
    FunctionEntry key = {.start = function->start};
    const FunctionEntry *found = SEARCH(&key, function_entries, function_entries.count, compare_function_entries);
    return found ? found->entry : nullptr;
}

bool types_hide_accesses(void) { return hides_accesses; }
