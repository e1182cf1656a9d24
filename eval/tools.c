#include "tools.h"

#include "options.h"
#include "workspace.h"

Contender *tool_contender(const Model *model, const char *tool) {
    Contender *contender = alloc_zeroed(1, sizeof *contender);
    contender->folder = workspace_model_folder(model, tool);
    return contender;
}

bool tool_takes_part(const Model *model, const char *peer) {
    return !options.no_peers && !model->alone && process_installed(peer);
}

bool tool_is_built(const Contender *contender, const char *dependency) {
    return workspace_recall(contender->folder, "built", dependency) > 0;
}

void tool_mark_built(const Contender *contender) { workspace_note(contender->folder, "built", 1); }

const char *tool_size(const Model *model) { return alloc_printf("-DN=%d", model->size); }

const char *tool_fairness(bool fair) { return fair ? "-DFAIR" : "-UFAIR"; }

const char *tool_fault(const Contender *contender, long long states, bool violated) {
    if (violated != contender->violated)
        return violated ? "it found a violation" : "it missed the violation";
    if (contender->states && states != contender->states)
        return alloc_printf("it found %lld states, not %lld", states, contender->states);
    return nullptr;
}

int tool_table_bits(long long entries) {
    int bits = 10;
    while (1LL << bits < entries)
        bits++;
    return bits;
}
