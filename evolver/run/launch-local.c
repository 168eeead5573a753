#include <errno.h>
#include <unistd.h>

#include "evolver/base/error.h"
#include "evolver/base/paths.h"
#include "evolver/exec/thread-executor.h"
#include "evolver/run/launch.h"
#include "evolver/run/machine.h"

gboolean evo_launch_join(int argc, char **argv, GError **error)
{
    if (evo_launched_ranks() == 1) {
        return TRUE;
    }
    g_autofree char *program = evo_helper_path("redbreed-mpi");
    g_autofree char **arguments = g_new0(char *, argc + 2);
    arguments[0] = program;
    memcpy(&arguments[1], argv, (gsize)argc * sizeof *argv);
    execv(program, arguments);
    return evo_fail(error, EVO_ERROR_FAILED,
                    "started as one of %u ranks, but cannot run %s: %s; build redbreed with Open "
                    "MPI (libopenmpi-dev), or set REDBREED_MPI=0 for separate runs",
                    evo_launched_ranks(), program, g_strerror(errno));
}

EvoExecutor *evo_launch_executor(const MarsRules *rules, guint threads, const EvoGpuChoice *gpu,
                                 G_GNUC_UNUSED GError **error)
{
    return evo_gpu_executor_new(rules, evo_machine_threads(threads, 1), gpu);
}
