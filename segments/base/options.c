#include "base/options.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"

#define VERSION "0.1.0"

typedef struct Option Option;
struct Option {
    const char *spelling, *value, *help;
    int64_t min, max;
    unsigned takers;
    size_t offset;
    /* Stores a value in the field. Returns null, or what the value should have been. */
    const char *(*read)(const Option *option, const char *text, void *field);
};

/* Reads the digits that open the text. Returns what follows them, or null unless they are a number in range. */
static const char *read_digits(const Option *option, const char *text, int64_t *number) {
    char *rest;
    errno = 0;
    *number = strtoll(text, &rest, 10);
    return isdigit((unsigned char)*text) && !errno && *number >= option->min && *number <= option->max ? rest : nullptr;
}

static const char *read_long(const Option *option, const char *text, void *field) {
    const char *rest = read_digits(option, text, field);
    if (rest && !*rest)
        return nullptr;
    return alloc_printf("a whole number from %" PRId64 " to %" PRId64, option->min, option->max);
}

static const char *read_int(const Option *option, const char *text, void *field) {
    int64_t number;
    const char *wanted = read_long(option, text, &number);
    *(int *)field = (int)number;
    return wanted;
}

/* Reads the decimal number that opens the text, and returns what follows it. */
static const char *read_decimal(const char *text, double *number) {
    char *rest;
    *number = strtod(text, &rest);
    return rest <= text + strspn(text, "0123456789.") ? rest : text;
}

static const char *read_size(const Option *option, const char *text, void *field) {
    static const char units[] = "KMGT";
    double size;
    const char *rest = read_decimal(text, &size);
    const char *unit = *rest ? strchr(units, toupper((unsigned char)*rest)) : nullptr;
    if (unit) {
        size *= (double)(UINT64_C(1024) << 10 * (unit - units));
        rest++;
    }
    if (*rest || size < (double)option->min || size >= (double)option->max)
        return "a size such as 64M or 2G";
    *(uint64_t *)field = (uint64_t)size;
    return nullptr;
}

static const char *read_seconds(const Option *option, const char *text, void *field) {
    double *seconds = field;
    if (*read_decimal(text, seconds) || *seconds <= (double)option->min || *seconds > (double)option->max)
        return alloc_printf("a number of seconds above %" PRId64 " and up to %" PRId64, option->min, option->max);
    return nullptr;
}

static const char *read_flag(const Option *, const char *text, void *field) {
    *(bool *)field = true;
    return text ? "no value" : nullptr;
}

static const char *read_text(const Option *, const char *text, void *field) {
    *(const char **)field = text;
    return *text && strncmp(text, "--", 2) != 0 ? nullptr : "a name";
}

const char *options_fairness_name(Fairness fairness) {
    static const char *const names[] = {[FAIR_WEAK] = "weak", [FAIR_NONE] = "none", [FAIR_STRONG] = "strong"};
    return names[fairness];
}

static const char *read_fairness(const Option *, const char *text, void *field) {
    for (Fairness fairness = FAIR_WEAK; fairness <= FAIR_STRONG; fairness++) {
        if (strcmp(text, options_fairness_name(fairness)) == 0) {
            *(Fairness *)field = fairness;
            return nullptr;
        }
    }
    return "none, weak or strong";
}

/* A text that is given twice counts once. */
static const char *read_texts(const Option *, const char *text, void *field) {
    Option_texts *texts = field;
    for (size_t i = 0; i < texts->count; i++)
        if (strcmp(texts->items[i], text) == 0)
            return nullptr;
    ARRAY_PUSH(*texts, text);
    return nullptr;
}

static const Option table[] = {
#define X(field, kind, spelling, value, min, max, takers, help) \
    {spelling, value, help, min, max, takers, offsetof(Options, field), read_##kind},
    OPTIONS(X)
#undef X
};

void options_refuse(const Options *options, const char *format, ...) {
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "cbc: error: %s\n", message);
    if (options->json)
        json_empty_report(stdout, "error", message);
    exit(2);
}

/* How many characters must be added, dropped or changed to turn a word into a spelling. */
static size_t edit_distance(const char *word, size_t size, const char *spelling) {
    size_t length = strlen(spelling);
    size_t row[length + 1];
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (size_t i = 0; i < size; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            size_t changed = diagonal + (word[i] != spelling[j - 1]);
            size_t shifted = 1 + (row[j] < row[j - 1] ? row[j] : row[j - 1]);
            diagonal = row[j];
            row[j] = changed < shifted ? changed : shifted;
        }
    }
    return row[length];
}

void options_refuse_unknown(const Options *options, const char *word) {
    size_t size = strcspn(word, "=");
    const char *nearest = nullptr;
    size_t shortest = size / 2;
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        size_t distance = edit_distance(word, size, table[i].spelling);
        if (distance < shortest) {
            shortest = distance;
            nearest = table[i].spelling;
        }
    }
    if (nearest)
        options_refuse(options, "unknown option '%s'; did you mean '%s'?", word, nearest);
    options_refuse(options, "unknown option '%s'; --help lists the options", word);
}

[[noreturn]] static void refuse_misplaced(const Options *options, const Option *option, unsigned taker) {
    if (taker == FOR_TABLEAU && option->takers & FOR_BUILD)
        options_refuse(options, "%s takes effect when the program is compiled: give it to cbc build", option->spelling);
    if (taker == FOR_BUILD && option->takers & FOR_TABLEAU)
        options_refuse(options, "%s is an option of the search: give it to cbc check, or to the tableau executable",
                       option->spelling);
    const char *command = option->takers & FOR_CHECK ? "check" : option->takers & FOR_RUN ? "run" : "build";
    options_refuse(options, "%s is an option of cbc %s", option->spelling, command);
}

/* Whether the word is this option. `value` is what is joined to it, as in -j2 or --max-time=2, or null. */
static bool matches(const Option *option, const char *word, const char **value) {
    size_t length = strlen(option->spelling);
    if (strncmp(word, option->spelling, length) != 0)
        return false;
    bool is_long = word[1] == '-';
    *value = word[length] ? word + length + is_long : nullptr;
    return !*value || (is_long ? word[length] == '=' : *option->value != '\0');
}

/* Whether the word is a long option with one dash. -ltl is not: it names a library. */
static bool lacks_a_dash(const char *word) {
    for (size_t i = 0; i < COUNT_OF(table); i++)
        if (word[0] == '-' && word[1] != 'l' && strcmp(word, table[i].spelling + 1) == 0)
            return true;
    return false;
}

int options_take(Options *options, unsigned taker, char **words, unsigned *takers) {
    if (lacks_a_dash(words[0]))
        options_refuse_unknown(options, words[0]);
    for (const Option *option = table; option < table + COUNT_OF(table); option++) {
        const char *value;
        if (!matches(option, words[0], &value))
            continue;
        if (!(option->takers & taker))
            refuse_misplaced(options, option, taker);
        bool separate = *option->value && !value;
        if (separate && !(value = words[1]))
            options_refuse(options, "%s needs a value: %s %s", option->spelling, option->spelling, option->value);
        const char *wanted = option->read(option, value, (char *)options + option->offset);
        if (wanted)
            options_refuse(options, "%s takes %s, not '%s'", option->spelling, wanted, value);
        *takers = option->takers;
        return 1 + separate;
    }
    return 0;
}

Options options_start(char **argv) {
    Options options = {.max_depth = -1, .seed = -1};
    for (char **word = argv + 1; *word && strcmp(*word, "--") != 0; word++)
        options.json |= strcmp(*word, "--json") == 0;
    return options;
}

void options_check_combination(const Options *options, bool has_arguments) {
    if (options->estimate + options->simulate + (options->replay != nullptr) > 1)
        options_refuse(options, "--estimate, --simulate and a replay exclude one another");
    if (options->simulate && options->keep_going)
        options_refuse(options, "--simulate stops at the first run that fails, so it takes no --keep-going");
    if (options->seed >= 0 && !options->simulate)
        options_refuse(options, "a search draws nothing at random: --seed is for cbc run, and for --simulate");
    if (options->step && (!options->replay || options->json))
        options_refuse(options, "--step is for a replay without --json");
    if (options->replay && (options->trace || options->fair != FAIR_WEAK || has_arguments))
        options_refuse(options,
                       "a replay takes its fairness and the program's arguments from the trace, and saves none");
    if (options->replay && options->dot)
        options_refuse(options, "a replay follows one run, so it has no graph for --dot");
}

bool options_names_source(const char *path) {
    const char *ending = strrchr(path, '.');
    return ending && (strcmp(ending, ".cbc") == 0 || strcmp(ending, ".c") == 0 || strcmp(ending, ".h") == 0);
}

void options_list(unsigned among, unsigned takers) {
    for (const Option *option = table; option < table + COUNT_OF(table); option++)
        if ((option->takers & among) == takers)
            printf("  %s %-*s %s\n", option->spelling, 19 - (int)strlen(option->spelling), option->value, option->help);
}

void options_print_version(void) { puts("cbc " VERSION); }

Options options_of_tableau(int argc, char **argv) {
    Options options = options_start(argv);
    int next = 1;
    while (next < argc && strcmp(argv[next], "--") != 0) {
        unsigned takers;
        int taken = options_take(&options, FOR_TABLEAU, argv + next, &takers);
        if (!taken && argv[next][0] == '-')
            options_refuse_unknown(&options, argv[next]);
        if (!taken)
            options_refuse(&options, "unexpected '%s': the program's own arguments follow --", argv[next]);
        next += taken;
    }
    if (options.help) {
        printf("usage: %s [OPTION...] [-- ARGUMENT...]\nExplores every run of the program.\n\n", argv[0]);
        options_list(FOR_TABLEAU, FOR_TABLEAU);
        exit(0);
    }
    if (options.version) {
        options_print_version();
        exit(0);
    }
    /* The program's name takes the place of the -- or, without one, of the last option. */
    int first = next < argc ? next : argc - 1;
    argv[first] = argv[0];
    options.argc = argc - first;
    options.argv = argv + first;
    options_check_combination(&options, options.argc > 1);
    return options;
}
