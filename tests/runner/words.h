/* words.h: command lines as lists of words, quoted as a shell would. Nothing is ever freed. */
#ifndef RUNNER_WORDS_H
#define RUNNER_WORDS_H

#include "base/alloc.h"

/* Once it holds a word, items ends with a null pointer and can serve as argv. */
typedef ARRAY(const char *) Words;

void words_add(Words *words, const char *word);

/* Adds the words of a line, which may use quotes and backslashes. False if a quote is left open. */
bool words_split(Words *words, const char *line);

/* A line that a shell would split into these words. */
char *words_join(Words words);

#endif
