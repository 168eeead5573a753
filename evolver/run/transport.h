/* Carries a search's jobs to where they are done. `redbreed` is linked with transport-local.c and
 * `redbreed-mpi` with transport-mpi.c, so that a plain start does not even load MPI. */
#pragma once

#include <glib.h>

#include "evolver/search/workshop.h"

/* The first thing that a searching command does, with its own arguments. Under `mpirun` or `srun`
 * this returns only on rank 0; the other ranks work for that one until it exits. */
gboolean evo_transport_join(int argc, char **argv, GError **error);

typedef struct EvoTransport EvoTransport;

/* Borrows `problem`. `threads` is for each rank; 0 means its share of the processors. */
EvoTransport *evo_transport_new(const EvoProblem *problem, guint threads, GError **error);
void evo_transport_free(EvoTransport *transport);

/* As evo_workshop_run. After it has returned FALSE, it must not be called again. */
gboolean evo_transport_run(EvoTransport *transport, EvoJob *jobs, guint count,
                           const atomic_bool *stop);

typedef struct {
    guint ranks;
    guint threads;     /* over all ranks */
    uint64_t messages; /* batches of jobs to other ranks, and their replies */
    uint64_t jobs;     /* in those batches */
    uint64_t sent;     /* bytes */
    uint64_t received;
    uint64_t all_jobs; /* rank 0's included */
    double alone;      /* seconds between batches, in which only rank 0 has work */
} EvoTraffic;

EvoTraffic evo_transport_traffic(const EvoTransport *transport);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoTransport, evo_transport_free)
