#include "cbc/command/words.h"

#include <stdlib.h>
#include <string.h>

void words_add(Words *words, const char *const *list) {
    for (; *list; list++)
        ARRAY_PUSH(*words, *list);
}

void words_append(Words *words, const Words *more) {
    for (size_t i = 0; i < more->count; i++)
        ARRAY_PUSH(*words, more->items[i]);
}

void words_add_environment(Words *words, const char *variable) {
    const char *value = getenv(variable);
    char *rest = value ? alloc_printf("%s", value) : nullptr;
    for (const char *word; (word = strsep(&rest, " \t\n"));)
        if (*word)
            ARRAY_PUSH(*words, word);
}

static int compare(const void *a, const void *b) { return strcmp(*(const char *const *)a, *(const char *const *)b); }

void words_sort(Words *words) {
    if (!words->count)
        return;
    qsort(words->items, words->count, sizeof *words->items, compare);
    size_t kept = 1;
    for (size_t i = 1; i < words->count; i++)
        if (strcmp(words->items[i], words->items[kept - 1]) != 0)
            words->items[kept++] = words->items[i];
    words->count = kept;
}

bool words_contain(const Words *sorted, const char *word) {
    return sorted->count && bsearch(&word, sorted->items, sorted->count, sizeof *sorted->items, compare);
}

static bool matches(const char *word, const char *pattern) {
    size_t size = strlen(word), fixed = strlen(pattern) - 1;
    if (pattern[0] == '*')
        return size >= fixed && strcmp(word + size - fixed, pattern + 1) == 0;
    return (pattern[fixed] == '*' ? strncmp(word, pattern, fixed) : strcmp(word, pattern)) == 0;
}

bool word_matches(const char *word, const char *const *patterns) {
    for (; *patterns; patterns++)
        if (matches(word, *patterns))
            return true;
    return false;
}

const char *words_last_match(const Words *words, const char *const *patterns) {
    for (size_t i = words->count; i--;)
        if (word_matches(words->items[i], patterns))
            return words->items[i];
    return nullptr;
}
