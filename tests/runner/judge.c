/* judge.c: compares what a test did with what it expects. */
#include "base/json_reader.h"
#include "test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

enum { SKIP_STATUS = 77, SHOWN_BYTES = 2000 };

static bool equal(const char *a, const char *b) { return a && strcmp(a, b) == 0; }

static const char *compare(const char *key, const char *wanted, const char *seen) {
    return equal(seen, wanted) ? nullptr : alloc_printf("%s: wanted %s, got %s", key, wanted, seen ? seen : "nothing");
}

static bool says(const Outcome *outcome, const char *text) {
    return strstr(outcome->out, text) || strstr(outcome->err, text);
}

/* Like the other functions here that return text, it gives what is wrong, or null. */
static const char *unmet(const char *expectation, const Outcome *outcome, const JsonValue *report) {
    char *value = alloc_printf("%s", expectation);
    const char *key = strsep(&value, "=");
    const JsonValue *violations = json_member(report, "violations");
    if (!value)
        return alloc_printf("expected KEY=VALUE, not '%s'", key);
    if (equal(key, "exit"))
        return compare(key, value, alloc_printf("%d", WEXITSTATUS(outcome->status)));
    if (equal(key, "stdout"))
        return strstr(outcome->out, value) ? nullptr : alloc_printf("standard output lacks '%s'", value);
    if (equal(key, "says"))
        return says(outcome, value) ? nullptr : alloc_printf("it does not say '%s'", value);
    if (equal(key, "lacks"))
        return says(outcome, value) ? alloc_printf("it says '%s'", value) : nullptr;
    if (equal(key, "verdict") || equal(key, "states") || equal(key, "transitions"))
        return compare(key, value, json_member_text(report, key));
    if (equal(key, "kind") || equal(key, "steps"))
        return compare(key, value, json_member_text(violations ? violations->first : nullptr, key));
    if (strncmp(key, "property.", strlen("property.")) == 0)
        return compare(key, value, json_member_text(json_member(report, "properties"), key + strlen("property.")));
    return alloc_printf("unknown expectation '%s'", key);
}

static const char *read_report(const Outcome *outcome, const JsonValue **report) {
    static const char *const verdict_of_status[] = {"valid", "violated", "error", "incomplete"};
    const char *error;
    *report = json_read(outcome->out, outcome->out_length, &error);
    if (!*report)
        return alloc_printf("standard output is not JSON: %s", error);
    size_t status = WEXITSTATUS(outcome->status);
    const char *verdict = json_member_text(*report, "verdict");
    if (status >= COUNT_OF(verdict_of_status) || !equal(verdict, verdict_of_status[status]))
        return alloc_printf("exit status %zu, but the verdict is %s", status, verdict ? verdict : "missing");
    return nullptr;
}

static bool expects(Words expected, const char *prefix) {
    ARRAY_EACH(expectation, expected) {
        if (strncmp(*expectation, prefix, strlen(prefix)) == 0)
            return true;
    }
    return false;
}

static const char *case_faults(TestKind kind, Words expected, const Outcome *outcome) {
    const char *required = kind == TEST_CHECK ? "verdict=" : "exit=";
    if (!expects(expected, required))
        return alloc_printf("the expectations must include %s", required);
    const JsonValue *report = nullptr;
    const char *faults = kind == TEST_CHECK ? read_report(outcome, &report) : nullptr;
    if (faults)
        return faults;
    ARRAY_EACH(expectation, expected) {
        const char *fault = unmet(*expectation, outcome, report);
        if (fault)
            faults = faults ? alloc_printf("%s; %s", faults, fault) : fault;
    }
    return faults;
}

static const char *faults_of(const Test *test, const Outcome *outcome) {
    if (outcome->timed_out)
        return "timed out";
    if (WIFSIGNALED(outcome->status))
        return strsignal(WTERMSIG(outcome->status));
    if (test->kind != TEST_SCRIPT)
        return case_faults(test->kind, test->expected, outcome);
    return outcome->status ? alloc_printf("exit status %d", WEXITSTATUS(outcome->status)) : nullptr;
}

static void show_end(const char *text) {
    size_t length = strlen(text);
    char *rest = length > SHOWN_BYTES ? alloc_printf("...%s", text + length - SHOWN_BYTES) : alloc_printf("%s", text);
    while (rest && *rest)
        printf("    | %s\n", strsep(&rest, "\n"));
}

static void show_command(const Test *test) {
    if (test->kind == TEST_SCRIPT) {
        Words settings = {};
        words_add(&settings, alloc_printf("CBC=%s", getenv("CBC")));
        words_add(&settings, alloc_printf("BUILD=%s", getenv("BUILD")));
        printf("    env %s SCRATCH=\"$(mktemp -d)\" %s\n", words_join(settings), words_join(test->command));
    } else {
        printf("    %s\n", words_join(test->command));
    }
}

TestResult test_judge(const Test *test, const Outcome *outcome) {
    if (test->defect) {
        printf("FAIL %s: %s\n", test->name, test->defect);
        return TEST_FAILED;
    }
    if (test->kind == TEST_SCRIPT && WIFEXITED(outcome->status) && WEXITSTATUS(outcome->status) == SKIP_STATUS) {
        printf("SKIP %s\n", test->name);
        show_end(outcome->out);
        return TEST_SKIPPED;
    }
    const char *faults = faults_of(test, outcome);
    if (!faults)
        return TEST_PASSED;
    printf("FAIL %s: %s\n", test->name, faults);
    show_command(test);
    show_end(outcome->out);
    show_end(outcome->err);
    return TEST_FAILED;
}
