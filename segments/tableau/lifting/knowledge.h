/* knowledge.h: which codes some wires can still have, given the branches that have been taken. It ends loops, and keeps
 * impossible indexes out. To forget any of it is safe. */
#ifndef TABLEAU_LIFTING_KNOWLEDGE_H
#define TABLEAU_LIFTING_KNOWLEDGE_H

#include "tableau/lifting/terms.h"

typedef struct {
    Wire wire;
    Word excluded[BYTE_VALUES / WORD_BITS]; /* codes */
} Fact;

/* Empty when zeroed. */
typedef struct {
    size_t count;
    Fact facts[32]; /* the latest last */
} Knowledge;

void knowledge_assume(Knowledge *knowledge, Term condition);

/* Keeps only what the other knows too. */
void knowledge_intersect(Knowledge *knowledge, const Knowledge *other);

/* Lists the distinct values that a term may have, and returns how many they are: none if it is wide or unknown. */
size_t knowledge_values(const Knowledge *knowledge, Term term, Word values[BYTE_VALUES]);

#endif
