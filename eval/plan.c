#include "plan.h"

#include "options.h"
#include "table.h"
#include "tools.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static bool equal(const char *a, const char *b) { return strcmp(a, b) == 0; }

static const char *full_name(const Model *model) { return alloc_printf("%s-%d", model->name, model->size); }

static bool is_eligible(const Model *model) {
    if (options.estimates)
        return equal(model->section, "suite") || equal(model->section, "held-out") || equal(model->section, "large");
    bool takes_long = equal(model->section, "large") || equal(model->section, "liveness");
    return takes_long == options.large && (!options.trial || model->trial_size) && (!options.compare || model->states);
}

static bool picks(const char *name, const Model *model) {
    return equal(name, model->section) || equal(name, model->name) || equal(name, full_name(model));
}

static bool is_picked(Words names, const Model *model) {
    ARRAY_EACH(name, names)
        if (picks(*name, model))
            return true;
    return names.count == 0;
}

static void require_known(const char *name) {
    for (const Model *model = models; model < models + model_count; model++)
        if (is_eligible(model) && picks(name, model))
            return;
    fprintf(stderr, "run-eval: '%s' is no section or model. With these options there are:", name);
    const char *section = "";
    for (const Model *model = models; model < models + model_count; model++) {
        if (!is_eligible(model))
            continue;
        if (!equal(section, model->section))
            fprintf(stderr, "\n  %s:", section = model->section);
        fprintf(stderr, " %s", full_name(model));
    }
    fprintf(stderr, "\n");
    exit(2);
}

static int size_of(const Model *model) { return options.trial ? model->trial_size : model->size; }

static bool contains(Plan plan, Entry wanted) {
    ARRAY_EACH(entry, plan)
        if (entry->section == wanted.section && equal(entry->model->name, wanted.model->name) &&
            size_of(entry->model) == size_of(wanted.model))
            return true;
    return false;
}

Plan plan_pick(Words names) {
    ARRAY_EACH(name, names)
        require_known(*name);
    Plan plan = {};
    for (const Section *section = sections; section < sections + section_count; section++) {
        for (const Model *model = models; model < models + model_count; model++) {
            Entry entry = {options.compare     ? &section_of_comparison
                           : options.estimates ? &section_of_estimates
                                               : section,
                           model};
            if (equal(model->section, section->name) && is_eligible(model) && is_picked(names, model) &&
                !contains(plan, entry))
                ARRAY_PUSH(plan, entry);
        }
    }
    return plan;
}

static Model model_of(const Entry *entry) { return options.trial ? cbc_trial(entry->model) : *entry->model; }

static bool is_first_of_family(Plan plan, const Entry *entry) {
    const Entry *first = plan.items;
    while (!equal(first->model->name, entry->model->name))
        first++;
    return first == entry;
}

/* The rows of a family share folders, so one process prepares them all. */
static void start_preparing(Plan plan, const char *family) {
    fflush(nullptr);
    pid_t pid = fork();
    if (pid < 0)
        err(2, "cannot prepare %s", family);
    if (pid > 0)
        return;
    ARRAY_EACH(entry, plan) {
        if (equal(entry->model->name, family)) {
            Model model = model_of(entry);
            entry->section->enter(&model);
        }
    }
    _exit(0);
}

static bool next_fails(void) {
    int status;
    return wait(&status) < 0 || status != 0;
}

/* Fitting SPIN's stack to a large model takes gigabytes, so no more than two do it at once. */
void plan_prepare(Plan plan) {
    long limit = options.large ? 2 : sysconf(_SC_NPROCESSORS_ONLN), running = 0;
    bool failed = false;
    ARRAY_EACH(entry, plan) {
        if (!is_first_of_family(plan, entry))
            continue;
        if (running == limit)
            failed |= next_fails();
        else
            running++;
        start_preparing(plan, entry->model->name);
    }
    while (running--)
        failed |= next_fails();
    if (failed)
        errx(1, "some models could not be prepared");
}

void plan_measure(Plan plan) {
    ARRAY_EACH(entry, plan) {
        const Section *section = entry->section;
        if (entry == plan.items || entry[-1].section != section)
            table_begin(section->name, section->title, section->columns);
        Model model = model_of(entry);
        Contest contest = section->enter(&model);
        contest_run(&contest);
        section->print(&model, &contest);
        if (entry + 1 < plan.items + plan.count && entry[1].section == section)
            continue;
        if (section->summarise)
            section->summarise(section->name);
        table_end();
    }
}
