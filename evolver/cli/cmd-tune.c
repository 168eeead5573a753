#include "evolver/cli/commands.h"
#include "evolver/cli/invocation.h"

gboolean evo_cmd_tune(int argc, char **argv, GError **error)
{
    static const EvoRunCommand command = {
        .scope = EVO_FOR_TUNE,
        .arguments = 1,
        .usage = "FILE",
        .summary =
            "Improves one warrior, and writes its source with only the changes made. It varies\n"
            "the marked constants, choices and block orders; without marks, the numbers that\n"
            "matter, or those that --vary names. With --rewrite it changes instructions too.\n\n"
            "The result is checked on fresh rounds, and the original is kept unless they show\n"
            "a gain. Without a limit it takes two minutes. It makes a run, which\n"
            "'redbreed resume' continues.",
        .example = "redbreed tune --hill my-hill --time 10m -o tuned.red paper.red",
    };
    return evo_invocation_begin(&command, argc, argv, error);
}
