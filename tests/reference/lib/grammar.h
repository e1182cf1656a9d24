/* grammar.h: prints random text, in which $x stands for one of rule x's alternatives. All follows from grammar_seed. */
#ifndef REFERENCE_GRAMMAR_H
#define REFERENCE_GRAMMAR_H

#include <stdint.h>

#define ONE_OF(...) ((const char *const[]){__VA_ARGS__, nullptr})

/* The generator supplies these. The second prints what a letter with no rule stands for. */
extern const char *const *const grammar_rules[128];
void grammar_emit_name(char letter);

extern uint64_t grammar_seed;

unsigned draw(unsigned least, unsigned most);
bool one_in(unsigned n);
const char *alternative(char rule);
void emit(const char *text);
void sometimes(unsigned n, const char *text);

#endif
