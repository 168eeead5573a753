#include "evolver/cli/commands.h"
#include "evolver/cli/invocation.h"

gboolean evo_cmd_tune(char **argv, GError **error)
{
    static const EvoUsage usage = {
        .arguments = "FILE",
        .least = 1,
        .most = 1,
        .summary =
            "Improves one warrior, and writes its source with only the changes made. It varies\n"
            "the marked constants, choices and block orders; without marks, the numbers that\n"
            "matter, or those that --vary names. With --rewrite it changes instructions too.\n\n"
            "The result is checked on fresh rounds. Unless Ctrl-C cuts that short, the original\n"
            "is kept if they show no gain. Without a limit it takes two minutes. It makes a run,\n"
            "which 'redbreed resume' continues.",
        .example = "redbreed tune --hill my-hill --time 10m -o tuned.red paper.red",
    };
    return evo_invocation_begin(&usage, EVO_FOR_TUNE, argv, error);
}
