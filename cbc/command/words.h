/* words.h: lists of strings, such as a command line. A list does not own its strings. */
#ifndef COMMAND_WORDS_H
#define COMMAND_WORDS_H

#include "base/alloc.h"

typedef ARRAY(const char *) Words;

/* A list that ends in null. */
#define WORDS(...) ((const char *const[]){__VA_ARGS__, nullptr})

#define WORDS_ADD(words, ...) words_add(words, WORDS(__VA_ARGS__))
void words_add(Words *words, const char *const *list);
void words_append(Words *words, const Words *more);

/* Adds the words of an environment variable, which blanks separate. Nothing quotes or expands. */
void words_add_environment(Words *words, const char *variable);

/* Makes the list a set, for words_contain: sorted, with each word once. */
void words_sort(Words *words);
bool words_contain(const Words *sorted, const char *word);

/* Whether the word equals one of the patterns, in which a * at either end stands for any text. */
#define WORD_IS(word, ...) word_matches(word, WORDS(__VA_ARGS__))
bool word_matches(const char *word, const char *const *patterns);

/* The last of the words that matches a pattern, or null. */
const char *words_last_match(const Words *words, const char *const *patterns);

#endif
