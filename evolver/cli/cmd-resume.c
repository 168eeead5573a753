#include "evolver/cli/commands.h"
#include "evolver/cli/invocation.h"

gboolean evo_cmd_resume(char **argv, GError **error)
{
    static const EvoUsage usage = {
        .arguments = "RUN",
        .least = 1,
        .most = 1,
        .summary = "Continues a run of 'evolve' or 'tune' from its last checkpoint.\n\n"
                   "--hill and --holdout replace the run's own; --seeds, --blueprints and "
                   "--learn-from add to\n"
                   "what it has. Other settings stay until you change them: --only any, "
                   "--tie-value none and\n"
                   "--set original=false lift those three. Earlier limits no longer hold: --time "
                   "counts from\n"
                   "now, and --generations from the run's beginning.",
        .example = "redbreed resume my-run --time 8h",
    };
    return evo_invocation_resume(&usage, argv, error);
}
