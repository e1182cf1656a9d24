/* options.h: the command line. cbc reads it to check it and to pass it on, and a tableau executable to obey it.
 * Each option is declared once, in OPTIONS, which gives its field, its parser, its range and its line of help. */
#ifndef BASE_OPTIONS_H
#define BASE_OPTIONS_H

#include <stddef.h>
#include <stdint.h>

#include "base/alloc.h"

/* Who takes an option. */
enum {
    FOR_RUN = 1,
    FOR_CHECK = 2,
    FOR_BUILD = 4,
    FOR_TABLEAU = 8, /* an executable that cbc build --tableau left */
    FOR_LTL = 16,    /* takes none of the table's but --help and --version */
    FOR_SEARCH = FOR_CHECK | FOR_TABLEAU,
    FOR_ALL = FOR_RUN | FOR_BUILD | FOR_SEARCH,
};

// clang-format off
/*    field         kind     spelling         value      min max         takers */
#define OPTIONS(X) \
    X(ltl,          texts,   "--ltl",         "FORMULA", 0,  0,          FOR_CHECK | FOR_BUILD, \
      "check this formula too; may be repeated") \
    X(keep_going,   flag,    "--keep-going",  "",        0,  0,          FOR_SEARCH, \
      "expand the whole tableau, and report each distinct violation") \
    X(no_reduce,    flag,    "--no-reduce",   "",        0,  0,          FOR_SEARCH, \
      "use no reduction: the counts are those of the full graph") \
    X(no_deadlock,  flag,    "--no-deadlock", "",        0,  0,          FOR_SEARCH, \
      "a deadlock is no violation") \
    X(fair,         fairness, "--fair",       "KIND",    0,  0,          FOR_SEARCH, \
      "the fairness assumed of tasks: none, weak (the default) or strong") \
    X(races,        flag,    "--races",       "",        0,  0,          FOR_SEARCH, \
      "look for data races between segments too, as is always done for threads") \
    X(assume_sc,    flag,    "--assume-sc",   "",        0,  0,          FOR_SEARCH, \
      "accept sequential consistency for volatile and for weaker atomic orders") \
    X(workers,      int,     "-j",            "N",       1,  1024,       FOR_SEARCH, \
      "search with up to N workers") \
    X(max_memory,   size,    "--max-memory",  "SIZE",    1,  INT64_MAX,  FOR_SEARCH, \
      "stop at this much memory, as in 64M or 2G (default: most of what is available)") \
    X(max_time,     seconds, "--max-time",    "SECONDS", 0,  1000000000, FOR_SEARCH, \
      "stop after this long") \
    X(max_depth,    long,    "--max-depth",   "STEPS",   0,  INT64_MAX,  FOR_SEARCH, \
      "follow no run past this many steps") \
    X(estimate,     flag,    "--estimate",    "",        0,  0,          FOR_SEARCH, \
      "sample for a few seconds, and forecast the search's states, time and memory") \
    X(simulate,     flag,    "--simulate",    "",        0,  0,          FOR_SEARCH, \
      "make random runs in constant memory, for 10 seconds or --max-time") \
    X(json,         flag,    "--json",        "",        0,  0,          FOR_SEARCH, \
      "print one JSON object on standard output, and nothing else there") \
    X(trace,        text,    "--trace",       "FILE",    0,  0,          FOR_SEARCH, \
      "save the first counterexample, for cbc replay") \
    X(html,         text,    "--html",        "FILE",    0,  0,          FOR_SEARCH, \
      "save a page that explores the counterexamples, and a small program's states") \
    X(dot,          text,    "--dot",         "FILE",    0,  0,          FOR_SEARCH, \
      "save a small program's state graph, for Graphviz") \
    X(replay,       text,    "--replay",      "TRACE",   0,  0,          FOR_SEARCH, \
      "run a saved counterexample again, and do not search") \
    X(step,         flag,    "--step",        "",        0,  0,          FOR_SEARCH, \
      "in a replay, read commands even if this is no terminal") \
    X(seed,         long,    "--seed",        "N",       0,  INT64_MAX,  FOR_RUN | FOR_SEARCH, \
      "draw the choices of a native run, or of --simulate, from this seed") \
    X(tableau,      flag,    "--tableau",     "",        0,  0,          FOR_BUILD, \
      "build for checking: the executable takes the options of check") \
    X(compile_only, flag,    "-c",            "",        0,  0,          FOR_BUILD, \
      "compile to objects, and do not link") \
    X(output,       text,    "-o",            "OUT",     0,  0,          FOR_BUILD, \
      "leave the result here") \
    X(help,         flag,    "--help",        "",        0,  0,          FOR_ALL, \
      "print this help") \
    X(version,      flag,    "--version",     "",        0,  0,          FOR_ALL, \
      "print the version")
// clang-format on

typedef enum { FAIR_WEAK, FAIR_NONE, FAIR_STRONG } Fairness;

typedef bool Option_flag;
typedef Fairness Option_fairness;
typedef int Option_int;
typedef int64_t Option_long;
typedef uint64_t Option_size;
typedef double Option_seconds;
typedef const char *Option_text;
typedef ARRAY(const char *) Option_texts;

/* An option that was not given is 0, except for max_depth and seed, where that is -1. */
typedef struct {
#define X(field, kind, ...) Option_##kind field;
    OPTIONS(X)
#undef X
    int argc; /* the program's own arguments: argv[0], then what followed -- */
    char **argv;
} Options;

/* Reads a tableau executable's command line. Bad usage gets a message and status 2, and --help status 0. */
Options options_of_tableau(int argc, char **argv);

/* The defaults, with `json` already read from the command line, so that even its first fault is reported as asked. */
Options options_start(char **argv);

/* Reads the option that opens `words`, a list that ends in null, and refuses it if it is bad or not for this taker.
 * Returns how many words it spans, which is 0 if it is none of the table's, and sets `takers` to all who take it. */
int options_take(Options *options, unsigned taker, char **words, unsigned *takers);

/* These report bad usage, and exit with status 2. */
[[noreturn, gnu::format(printf, 2, 3)]] void options_refuse(const Options *options, const char *format, ...);
[[noreturn]] void options_refuse_unknown(const Options *options, const char *word);

/* Refuses options of a check that make no sense together. */
void options_check_combination(const Options *options, bool has_arguments);

/* Whether a path ends as a source or a header does, so that no option may write to it. */
bool options_names_source(const char *path);

/* Prints the options whose takers, among `among`, are exactly `takers`. */
void options_list(unsigned among, unsigned takers);
void options_print_version(void);

/* The word that --fair takes for it. */
const char *options_fairness_name(Fairness fairness);

#endif
