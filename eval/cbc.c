/* cbc.c: cbc as a contender. */
#include "base/json_reader.h"
#include "tools.h"
#include "workspace.h"

#include <stdlib.h>
#include <string.h>

#define WHOLE_GRAPH "--json --keep-going --no-reduce -j 1"

long long cbc_figure(const Run *run, const char *name) {
    const char *error, *text = json_member_text(json_read(run->out, strlen(run->out), &error), name);
    return text ? strtoll(text, nullptr, 10) : -1;
}

static const char *fault(const Contender *self, const Run *run) {
    long long states = cbc_figure(run, "states");
    if (run->status > 1)
        return alloc_printf("exit status %d", run->status);
    return states < 0 ? "its report has no count of states" : tool_fault(self, states, run->status == 1);
}

static Contender *new_tableau(const Model *model, const char *tool, const char *compiler, const char *defines) {
    Contender *cbc = tool_contender(model, tool);
    if (!tool_is_built(cbc, workspace_start())) {
        process_require(cbc->folder, COMMAND(compiler, alloc_printf("build --tableau -o tableau %s", defines),
                                             tool_size(model), workspace_model(model, "cbc")));
        tool_mark_built(cbc);
    }
    cbc->command = COMMAND("./tableau", WHOLE_GRAPH);
    cbc->fault = fault;
    cbc->states = model->states;
    return cbc;
}

Contender *cbc_search(const Model *model, bool with_property) {
    Contender *cbc = with_property ? new_tableau(model, "cbc-property", workspace_cbc(), "")
                                   : new_tableau(model, "cbc", workspace_cbc(), "-DNO_PROPERTY");
    cbc->violated = with_property;
    cbc->least_runs = model->alone ? 1 : 5;
    return cbc;
}

Contender *cbc_two_workers(const Model *model) {
    Contender *cbc = cbc_search(model, false);
    cbc->command = COMMAND("./tableau", "--json --keep-going --no-reduce -j 2");
    return cbc;
}

Contender *cbc_reduced(const Model *model) {
    Contender *cbc = cbc_search(model, false);
    cbc->command = COMMAND("./tableau", "--json --keep-going -j 1");
    cbc->states = 0;
    cbc->least_runs = 1;
    return cbc;
}

Contender *cbc_with_ballast(const Model *model) {
    if (!model->ballast)
        return nullptr;
    Contender *cbc = new_tableau(model, "cbc-ballast", workspace_cbc(), "-DNO_PROPERTY -DBALLAST");
    cbc->least_runs = 3;
    return cbc;
}

Contender *cbc_with_threads(const Model *model) {
    Model twin = *model;
    twin.size = model->thread_size < model->size ? model->thread_size : model->size;
    Contender *cbc = new_tableau(&twin, "cbc-threads", workspace_cbc(), "-DTHREADS");
    cbc->states = 0;
    cbc->least_runs = 3;
    return cbc;
}

Contender *cbc_of_build(const Model *model, const char *build) {
    return new_tableau(model, "cbc-other", alloc_printf("%s/cbc", build), "-DNO_PROPERTY");
}

Model cbc_trial(const Model *model) {
    Model trial = *model;
    trial.size = model->trial_size;
    trial.states = 0;
    Run run = contest_verify(cbc_search(&trial, false));
    trial.states = cbc_figure(&run, "states");
    return trial;
}

Contender *cbc_liveness(const Model *model, bool fair) {
    Contender *cbc = new_tableau(model, fair ? "cbc-fair" : "cbc-unfair", workspace_cbc(), tool_fairness(fair));
    cbc->command = COMMAND("./tableau", "--json --no-reduce -j 1 --fair", fair ? "weak" : "none");
    cbc->states = 0;
    return cbc;
}

Contender *cbc_verdict(const Model *model) {
    Contender *cbc = tool_contender(model, "cbc-verdict");
    cbc->command = COMMAND(workspace_cbc(), "check --json", tool_size(model), workspace_model(model, "cbc"));
    cbc->fault = fault;
    cbc->violated = true;
    return cbc;
}
