/* Gives a run the executor that suits how it was started. `redbreed` is linked with launch-local.c
 * and `redbreed-mpi` with launch-mpi.c, so that a plain start does not even load MPI. */
#pragma once

#include <glib.h>

#include "evolver/evaluation/executor.h"
#include "evolver/exec/gpu-choice.h"

/* The first thing that a searching command does, with its own arguments. Under `mpirun` or `srun`
 * this returns only on rank 0; the other ranks work for that one until it exits. */
gboolean evo_launch_join(int argc, char **argv, GError **error);

/* `threads` is for each rank; 0 means its share of the processors. */
EvoExecutor *evo_launch_executor(const MarsRules *rules, guint threads, const EvoGpuChoice *gpu,
                                 GError **error);
