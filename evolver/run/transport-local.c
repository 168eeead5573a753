#include <errno.h>
#include <unistd.h>

#include "evolver/base/error.h"
#include "evolver/base/paths.h"
#include "evolver/run/machine.h"
#include "evolver/run/transport.h"

#define MPI_PROGRAM "redbreed-mpi"

struct EvoTransport {
    EvoWorkshop *workshop;
    guint threads;
};

/* In a build tree, in an installed tree that has been moved, or as installed. */
static char *find_mpi_program(void)
{
    static const char *const places[] = {MPI_PROGRAM, "../libexec/redbreed/" MPI_PROGRAM};
    g_autofree char *folder = evo_program_dir();
    for (guint i = 0; folder != NULL && i < G_N_ELEMENTS(places); i++) {
        g_autofree char *path = g_canonicalize_filename(places[i], folder);
        if (g_file_test(path, G_FILE_TEST_IS_EXECUTABLE)) {
            return g_steal_pointer(&path);
        }
    }
    return g_build_filename(PKGLIBEXECDIR, MPI_PROGRAM, NULL);
}

gboolean evo_transport_join(int argc, char **argv, GError **error)
{
    if (evo_launched_ranks() == 1) {
        return TRUE;
    }
    g_autofree char *program = find_mpi_program();
    g_autofree char **arguments = g_new0(char *, argc + 2);
    arguments[0] = program;
    memcpy(&arguments[1], argv, (gsize)argc * sizeof *argv);
    execv(program, arguments);
    return evo_fail(error, EVO_ERROR_FAILED,
                    "started as one of %u ranks, but cannot run %s: %s; build redbreed with Open "
                    "MPI (libopenmpi-dev), or set REDBREED_MPI=0 for separate runs",
                    evo_launched_ranks(), program, g_strerror(errno));
}

EvoTransport *evo_transport_new(const EvoProblem *problem, guint threads, GError **error)
{
    const guint count = evo_machine_threads(threads, 1);
    EvoWorkshop *workshop = evo_workshop_new(problem, count, error);
    if (workshop == NULL) {
        return NULL;
    }
    EvoTransport *transport = g_new(EvoTransport, 1);
    *transport = (EvoTransport){workshop, count};
    return transport;
}

void evo_transport_free(EvoTransport *transport)
{
    evo_workshop_free(transport->workshop);
    g_free(transport);
}

gboolean evo_transport_run(EvoTransport *transport, EvoJob *jobs, guint count,
                           const atomic_bool *stop)
{
    return evo_workshop_run(transport->workshop, jobs, count, stop);
}

EvoTraffic evo_transport_traffic(const EvoTransport *transport)
{
    return (EvoTraffic){.ranks = 1, .threads = transport->threads};
}
