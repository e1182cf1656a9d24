/* rumur.c: Rumur as a contender. Murphi has no -D, so its models go through the C preprocessor. */
#include "tests/runner/file.h"
#include "tools.h"
#include "workspace.h"

static const char *fault(const Contender *self, const Run *run) {
    return tool_fault(self, process_number_before(run, " states, "), run->status != 0);
}

static void generate(const char *folder, long long capacity) {
    process_require(folder, COMMAND("rumur",
                                    "--threads 1 --deadlock-detection off --symmetry-reduction off "
                                    "--counterexample-trace off --colour off -o verifier.c model.m --set-capacity",
                                    alloc_printf("%lld", capacity)));
}

/* The table has a slot for each pointer's worth and state's worth of capacity, and doubles when three quarters full.
 * The size of a state is known only from a verifier that has been generated. */
static long long fitting_capacity(const char *folder, long long states) {
    generate(folder, 1 << 20);
    Run source = {.out = file_text(alloc_printf("%s/verifier.c", folder), nullptr)};
    long long state_bytes = (process_number_after(&source, "STATE_SIZE_BITS =") + 7) / 8;
    return (1LL << tool_table_bits(states * 4 / 3 + 1)) * (long long)sizeof(void *) * state_bytes;
}

static void build(const Model *model, const char *folder) {
    process_require(folder, COMMAND("gcc", "-E -P -x c -o model.m", tool_size(model), workspace_model(model, "m")));
    generate(folder, fitting_capacity(folder, model->states));
    process_require(
        folder, COMMAND("gcc", "-std=c11 -O3 -march=native -fwhole-program verifier.c -o verifier -pthread -latomic"));
}

Contender *rumur_search(const Model *model) {
    if (!model->rumur || !tool_takes_part(model, "rumur"))
        return nullptr;
    Contender *rumur = tool_contender(model, "rumur");
    if (!tool_is_built(rumur, workspace_model(model, "m"))) {
        build(model, rumur->folder);
        tool_mark_built(rumur);
    }
    rumur->command = COMMAND("./verifier", "");
    rumur->fault = fault;
    rumur->states = model->states;
    return rumur;
}
