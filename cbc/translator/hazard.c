#include "cbc/translator/hazard.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "cbc/translator/diagnostic.h"

#define MATRIX_WORDS "matrix_type __matrix_type__"

/* Prefixes, after __builtin_, of those that touch no memory or do so by ordinary loads and stores. */
static const char *const transparent_builtins[] = {
    "expect",       "unreachable", "trap",          "offsetof",     "types_compatible_p",
    "choose_expr",  "constant_p",  "classify_type", "popcount",     "clz",
    "ctz",          "clrsb",       "ffs",           "parity",       "bswap",
    "bitreverse",   "rotate",      "stdc_",         "abs",          "labs",
    "llabs",        "fabs",        "huge_val",      "inf",          "nan",
    "is",           "signbit",     "fpclassify",    "add_overflow", "sub_overflow",
    "mul_overflow", "alloca",      "va_",           "c23_va_",      "object_size",
    "assume",       "prefetch",    "tgmath",        "complex",      "ia32_pause",
};

static const char *const unrepeatable_instructions[] = {"ldmxcsr", "fldcw", "syscall", "sysenter", "svc",
                                                        "int",     "rdtsc", "rdtscp",  "rdpmc",    "rdrand",
                                                        "rdseed",  "rdpid", "mrs"};

static bool is_builtin_among(const Token *token, const char *family, const char *const *prefixes, size_t count) {
    if (!token_starts_with(token, family))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!strncmp(token->text + strlen(family), prefixes[i], strlen(prefixes[i])))
            return true;
    return false;
}

static void review_builtin(Item *item, const Token *token) {
    if (token_is(token, "__builtin_readcyclecounter") || token_is(token, "__builtin_ia32_ldmxcsr") ||
        token_starts_with(token, "__builtin_ia32_rdtsc") || token_starts_with(token, "__builtin_ia32_rdrand") ||
        token_starts_with(token, "__builtin_ia32_rdseed") ||
        token_among(token, "__builtin_ia32_rdpid __builtin_ia32_rdpmc __builtin_aarch64_rndr __builtin_arm_rndr"))
        item->refusal = token;
    if (!is_builtin_among(token, "__builtin_", transparent_builtins, COUNT_OF(transparent_builtins)))
        item->opaque = true;
}

/* The adjacent string literals from here on as one text, in which each escape sequence is a space. */
static char *template_text(const Token *token) {
    ARRAY(char) text = {};
    for (; token->kind == TOKEN_STRING; token++)
        for (int i = 1; i < token->length - 1; i++) {
            bool escape = token->text[i] == '\\';
            ARRAY_PUSH(text, escape ? ' ' : token->text[i]);
            i += escape;
        }
    ARRAY_PUSH(text, '\0');
    return text.items;
}

static bool is_unrepeatable(const char *word) {
    for (size_t i = 0; i < COUNT_OF(unrepeatable_instructions); i++) {
        size_t length = strlen(unrepeatable_instructions[i]);
        if (!strncasecmp(word, unrepeatable_instructions[i], length) &&
            (!word[length] || (strchr("wlq", word[length]) && !word[length + 1])))
            return true;
    }
    return false;
}

/* These touch no memory, and spin loops are full of them. */
static bool is_idle(const char *word) {
    return token_among(token_lex(word, "", 1), "pause rep nop yield mfence lfence sfence");
}

static bool is_memory_constraint(const Token *token) {
    return token->kind == TOKEN_STRING && token_is(token + 1, "(") &&
           strcspn(token->text, "moVQgXU<>") < (size_t)token->length;
}

/* asm = keyword { qualifier } "(" template { ":" operands } ")" */
static void review_asm(Item *item, const Token *keyword) {
    const Token *open = keyword;
    while (open->kind == TOKEN_IDENTIFIER)
        open++;
    if (!token_is(open, "("))
        return;
    char *text = template_text(open + 1), *rest = text;
    for (const char *word; (word = strtok_r(rest, " \t;:$#,{|}", &rest));) {
        item->opaque |= !is_idle(word);
        if (is_unrepeatable(word))
            item->refusal = keyword;
    }
    free(text);
    for (const Token *token = open + 1; token < open + open->span; token = token_skip(token))
        item->opaque |= is_memory_constraint(token);
}

static bool defeats_checking(const Token *name) {
    return token_starts_with(name, "no_sanitize") || token_starts_with(name, "__no_sanitize") ||
           token_among(name, "disable_sanitizer_instrumentation __disable_sanitizer_instrumentation__ optimize "
                             "__optimize__ no_instrument_function __no_instrument_function__ "
                             "no_address_safety_analysis __no_address_safety_analysis__");
}

/* An empty entry is allowed in a list of attributes, so a dropped one leaves its comma. */
static void review_attributes(Item *item, Token *list) {
    Token *entry = list + 1;
    for (Token *token = entry; token < list + list->span; token = token_skip(token)) {
        if (token_is(token, ","))
            entry = token + 1;
        if (token_among(token, "naked __naked__ " MATRIX_WORDS))
            item->refusal = token;
        if (defeats_checking(token))
            for (const Token *end = token_is(token + 1, "(") ? token_skip(token + 1) : token + 1; entry < end; entry++)
                entry->role = ROLE_DROPPED;
    }
}

static void review_directives(Token *token) {
    char *kept = alloc_printf("%s", token->directives);
    for (char *line = kept, *end; (end = strchr(line, '\n')); line = end + 1) {
        *end = '\0';
        const Token *words = token_lex(line + 1, token->file, token->line), *last = token_end(words);
        if (last - words > 2 && token_is(words + 1, "GCC") && token_is(words + 2, "optimize"))
            memset(line, ' ', end - line);
        else if (last - words > 2 && token_is(words + 2, "attribute"))
            for (const Token *word = words; word < last; word++)
                if (defeats_checking(word))
                    diagnostic_error(token, "cannot check code under a pragma that applies '%s'", token_text(word));
        *end = '\n';
    }
    token->directives = kept;
}

static bool contains(const Token *token, const char *part) {
    return memmem(token->text, token->length, part, strlen(part));
}

/* Clang has more atomic operations than it instruments, and whole families of them for other memory scopes. */
static bool is_unreported_atomic(const Token *token) {
    if (token_starts_with(token, "__atomic_") || token_starts_with(token, "__c11_atomic_") ||
        token_starts_with(token, "__sync_"))
        return contains(token, "min") || contains(token, "max") || contains(token, "uinc") || contains(token, "udec");
    return token_starts_with(token, "__scoped_atomic_") || token_starts_with(token, "__hip_atomic_") ||
           token_starts_with(token, "__opencl_atomic_");
}

static void refuse(const Token *cause) {
    if (cause->role == ROLE_ASM)
        diagnostic_error(cause, "cannot check inline assembly that calls the system or reads a clock, a random number "
                                "or a system register");
    bool is_unreported = is_unreported_atomic(cause) || token_among(cause, MATRIX_WORDS);
    diagnostic_error(cause, "cannot check code that uses '%s': %s", token_text(cause),
                     is_unreported ? "the compiler does not report its accesses"
                                   : "what it does is outside the program's state");
}

static bool names_refused_definition(const Token *token) {
    return token->symbol && token->symbol->definition && token->symbol->definition->refusal;
}

void hazard_review(Item *item) {
    for (Token *token = item->first; token < item->end; token++) {
        if (token->directives)
            review_directives(token);
        if (syntax_attribute_end(token) != token)
            review_attributes(item, token + (token_is(token, "[") ? 1 : 2));
        else if (token->role == ROLE_ASM)
            review_asm(item, token);
        else if (is_unreported_atomic(token) || names_refused_definition(token))
            item->refusal = token;
        else if (token_starts_with(token, "__builtin_"))
            review_builtin(item, token);
    }
    const Token *origin = item->body ? item->body + item->body->span : item->first;
    if (item->refusal && (item->generated || !origin->system))
        refuse(item->refusal);
}
