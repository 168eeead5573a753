#include "evolver/cli/program.h"

#include <fcntl.h>
#include <locale.h>
#include <stdio.h>
#include <unistd.h>

#include "evolver/base/error.h"
#include "evolver/cli/output.h"
#include "evolver/cli/progress.h"

void evo_program_name_command(const char *name)
{
    g_autofree char *program = g_strconcat("redbreed ", name, NULL);
    g_set_prgname(program);
}

/* If a standard descriptor is closed, the next file opened takes its number, and would receive our
 * output. /dev/null fills the gap, opened the wrong way round so that using it still fails. */
static void reserve_standard_descriptors(void)
{
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        if (fcntl(descriptor, F_GETFD) < 0) {
            open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
        }
    }
}

int evo_program_run(EvoCommandFunction command, char **argv)
{
    reserve_standard_descriptors();
    /* Only the character set follows the user: numbers keep the point that scripts expect. */
    setlocale(LC_CTYPE, ""); /* NOLINT(concurrency-mt-unsafe): no other thread exists yet */
    g_autoptr(GError) error = NULL;
    if (command(argv + 1, &error)) {
        evo_flush_output(&error);
    }
    evo_progress_clear();
    if (error != NULL) {
        fprintf(stderr, "redbreed: %s\n", error->message);
        return evo_exit_status(error);
    }
    return 0;
}
