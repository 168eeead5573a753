/* The `redbreed` program. Scripts call `battle` and `asm` thousands of times, and loading the
 * libraries of the other commands would take most of each call. So this program has only those two
 * and GLib, and for anything else it becomes redbreed-main. */
#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "evolver/base/error.h"
#include "evolver/base/paths.h"
#include "evolver/cli/commands.h"
#include "evolver/cli/program.h"

int main(int argc, char **argv)
{
    const char *name = argc > 1 ? argv[1] : "";
    const gboolean is_battle = g_str_equal(name, "battle");
    if (is_battle || g_str_equal(name, "asm")) {
        evo_program_name_command(name);
        return evo_program_run(is_battle ? evo_cmd_battle : evo_cmd_asm, argv);
    }
    g_autofree char *program = evo_helper_path("redbreed-main");
    execv(program, argv);
    fprintf(
        stderr,
        "redbreed: cannot run %s: %s; install redbreed again, or keep redbreed-main beside it\n",
        program, g_strerror(errno));
    return EVO_ERROR_FAILED;
}
