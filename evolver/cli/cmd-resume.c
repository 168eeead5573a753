#include "evolver/cli/commands.h"
#include "evolver/cli/invocation.h"

gboolean evo_cmd_resume(int argc, char **argv, GError **error)
{
    static const EvoRunCommand command = {
        .scope = EVO_FOR_RESUME,
        .arguments = 1,
        .usage = "RUN",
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
    return evo_invocation_resume(&command, argc, argv, error);
}
