#include <stdlib.h>

#include "evolver/base/error.h"
#include "evolver/exec/mpi-executor.h"
#include "evolver/exec/mpi-worker.h"
#include "evolver/run/launch.h"
#include "evolver/run/machine.h"
#include "evolver/run/signals.h"

static EvoMpiPlace place;

static guint count_threads(guint wanted)
{
    return evo_machine_threads(wanted, place.neighbours);
}

/* Runs at exit, since --help leaves that way too. */
static void leave(void)
{
    if (place.rank == 0) {
        evo_message_send_all(EVO_MESSAGE_END, NULL);
    }
    evo_mpi_close();
}

gboolean evo_launch_join(G_GNUC_UNUSED int argc, G_GNUC_UNUSED char **argv, GError **error)
{
    place = evo_mpi_open();
    atexit(leave);
    if (place.ranks == 1 && evo_launched_ranks() > 1) {
        return evo_fail(error, EVO_ERROR_FAILED,
                        "started as one of %u ranks, but Open MPI finds no others; use Open MPI's "
                        "mpirun or 'srun --mpi=pmix', or set REDBREED_MPI=0 for separate runs",
                        evo_launched_ranks());
    }
    if (!place.allows_threads) {
        return evo_fail(
            error, EVO_ERROR_FAILED,
            "this MPI does not let a rank have threads (MPI_THREAD_FUNNELED); "
            "use an Open MPI that was built with them, or set REDBREED_MPI=0 for separate runs");
    }
    if (place.rank == 0) {
        return TRUE;
    }
    /* A batch queue signals every rank, and only rank 0 may decide to stop. */
    evo_signals_catch();
    evo_mpi_worker_serve(&place, count_threads);
    exit(EXIT_SUCCESS); /* NOLINT(concurrency-mt-unsafe): our other threads have ended */
}

EvoExecutor *evo_launch_executor(const MarsRules *rules, guint threads, const EvoGpuChoice *gpu,
                                 GError **error)
{
    return evo_mpi_executor_new(&place, rules, count_threads(threads), threads, gpu, error);
}
