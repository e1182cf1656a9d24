#include "cbc/command/show.h"

#include <errno.h>
#include <string.h>

#include "cbc/command/failure.h"
#include "cbc/command/formulas.h"
#include "cbc/command/words.h"
#include "ltl/print.h"

#define ORIGIN "<formula>"

typedef void Printer(FILE *out, const Formula *formula, const char *text);

static void show(const char *text, Printer *print) {
    const char *line = formulas_line(text, ORIGIN, 1);
    const Token *first = token_lex(line, ORIGIN, 1);
    Formula formula = formula_parse(first, token_end(first));
    print(stdout, &formula, line);
    if (fflush(stdout) != 0 || ferror(stdout))
        fail("cannot write the output: %s", strerror(errno));
}

void show_formula(const Options *options, char **words) {
    Printer *print = print_segments;
    const char *text = nullptr;
    for (; *words; words++) {
        if (WORD_IS(*words, "--hoa", "--dot")) {
            if (print != print_segments)
                options_refuse(options, "cbc ltl takes only one of --hoa and --dot");
            print = WORD_IS(*words, "--hoa") ? print_hoa : print_dot;
        } else if (WORD_IS(*words, "--*")) {
            options_refuse(options, "cbc ltl takes --hoa or --dot, not '%s'", *words);
        } else if (text) {
            options_refuse(options,
                           "cbc ltl takes one formula, in quotes, and prints to standard output: unexpected '%s'",
                           *words);
        } else {
            text = *words;
        }
    }
    if (!text)
        options_refuse(options, "no formula: expected cbc ltl [--hoa | --dot] FORMULA");
    show(text, print);
}
