#include "evolver/cli/commands.h"
#include "evolver/cli/invocation.h"

gboolean evo_cmd_evolve(char **argv, GError **error)
{
    static const EvoUsage usage = {
        .arguments = "",
        .summary = "Breeds warriors in a new run, and prints the champion.\n\n"
                   "With no input it breeds for nano against the built-in hill. A PATH is a file, "
                   "a folder\nor an archive, and its flag may be repeated. Without a limit the "
                   "run goes on until Ctrl-C.",
        .example = "redbreed evolve --rules tiny --time 10m --out my-run",
    };
    return evo_invocation_begin(&usage, EVO_FOR_EVOLVE, argv, error);
}
