/* Plays on this machine: on its threads, and on a GPU if asked to. */
#pragma once

#include "evolver/evaluation/executor.h"
#include "evolver/exec/gpu-choice.h"
#include "evolver/exec/scheduler.h"

/* For objectives with these rules. The caller counts as one of `threads`; 0 means one for each
 * processor. */
EvoExecutor *evo_thread_executor_new(const MarsRules *rules, guint threads);

/* The same, with a further thread that feeds the GPU (feeder.h), if there is one. */
EvoExecutor *evo_gpu_executor_new(const MarsRules *rules, guint threads, const EvoGpuChoice *gpu);

/* As evo_executor_run on such an executor, with a capacity of the caller's. With a `dispatch`, the
 * calling thread runs that instead of jobs, and it too returns only when the scheduler is closed.
 */
typedef void (*EvoDispatcher)(EvoScheduler *scheduler, gpointer data);
gboolean evo_thread_executor_serve(EvoExecutor *interface, EvoPlanner *const *planners, guint count,
                                   EvoCapacity capacity, const atomic_bool *stop,
                                   EvoDispatcher dispatch, gpointer data);
