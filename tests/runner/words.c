#include "words.h"

#include <ctype.h>
#include <string.h>

void words_add(Words *words, const char *word) {
    ARRAY_PUSH(*words, word);
    ARRAY_PUSH(*words, nullptr);
    words->count--;
}

static bool escapes(char quote, char next) { return quote ? quote == '"' && (next == '"' || next == '\\') : next; }

bool words_split(Words *words, const char *line) {
    char *out = alloc_zeroed(strlen(line) + 1, 1);
    char quote = 0;
    while (*(line += strspn(line, " \t\r"))) {
        words_add(words, out);
        for (; *line && (quote || !strchr(" \t\r", *line)); line++) {
            if (*line == quote)
                quote = 0;
            else if (!quote && (*line == '\'' || *line == '"'))
                quote = *line;
            else if (*line == '\\' && escapes(quote, line[1]))
                *out++ = *++line;
            else
                *out++ = *line;
        }
        out++;
    }
    return !quote;
}

static bool is_plain(const char *word) {
    for (const char *c = word; *c; c++)
        if (!isalnum((unsigned char)*c) && !strchr("+,-./:=@_", *c))
            return false;
    return *word;
}

char *words_join(Words words) {
    ARRAY(char) line = {};
    ARRAY_EACH(word, words) {
        bool quoted = !is_plain(*word);
        if (line.count)
            ARRAY_PUSH(line, ' ');
        if (quoted)
            ARRAY_PUSH(line, '\'');
        for (const char *c = *word; *c; c++) {
            if (*c == '\'')
                for (const char *escape = "'\\'"; *escape; escape++)
                    ARRAY_PUSH(line, *escape);
            ARRAY_PUSH(line, *c);
        }
        if (quoted)
            ARRAY_PUSH(line, '\'');
    }
    ARRAY_PUSH(line, '\0');
    return line.items;
}
