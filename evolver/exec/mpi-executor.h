/* Plays on the threads of every MPI rank. Rank 0 has the planners. Its own threads plan, absorb and
 * play, while the calling thread sends bouts to the other ranks (mpi-worker.h). */
#pragma once

#include "evolver/evaluation/executor.h"
#include "evolver/exec/gpu-choice.h"
#include "evolver/exec/mpi-message.h"

/* For rank 0, which has `own_threads`. Each other rank gets `wanted_threads`, or for 0 its share of
 * its machine. Under --gpu auto, the ranks on a machine take its GPUs, one each. Fails if one runs
 * another build. Once stopped, it cannot be run again. */
EvoExecutor *evo_mpi_executor_new(const EvoMpiPlace *place, const MarsRules *rules,
                                  guint own_threads, guint wanted_threads, const EvoGpuChoice *gpu,
                                  GError **error);
