/* A scheduler that threads share. */
#pragma once

#include "evolver/exec/scheduler.h"

typedef struct EvoJobQueue EvoJobQueue;

/* Borrows the planners and `stop`. */
EvoJobQueue *evo_job_queue_new(EvoPlanner *const *planners, guint count,
                               const EvoCapacity *capacity, const atomic_bool *stop);
void evo_job_queue_free(EvoJobQueue *queue);

/* Does jobs on this thread until the queue is closed. */
void evo_job_queue_serve(EvoJobQueue *queue, MarsSimulator *simulator);

/* These do as the scheduler's functions of the same names, and do not wait. */
void evo_job_queue_add(EvoJobQueue *queue, EvoPlanner *planner);
gboolean evo_job_queue_take_bouts(EvoJobQueue *queue, EvoJob *job);
gboolean evo_job_queue_take_wide(EvoJobQueue *queue, const EvoOrder *order, EvoJob *job);
void evo_job_queue_give_back(EvoJobQueue *queue, const EvoJob *job);
void evo_job_queue_finish(EvoJobQueue *queue, const EvoJob *job);
double evo_job_queue_largest_batch(EvoJobQueue *queue, const EvoObjectiveKind *kind);

/* Returns when a batch has been planned since the last call, when the queue closes, or after
 * `microseconds`. For one thread. */
void evo_job_queue_await_batch(EvoJobQueue *queue, gint64 microseconds);

/* That of the latest order of duels. */
EvoAppetite evo_job_queue_appetite(EvoJobQueue *queue);

/* The device is gone, and the threads play everything. */
void evo_job_queue_narrow(EvoJobQueue *queue);
gboolean evo_job_queue_is_wide(EvoJobQueue *queue);

/* A queue closes when every planner has finished, or when it is told to stop. */
gboolean evo_job_queue_is_closed(EvoJobQueue *queue);
gboolean evo_job_queue_is_done(EvoJobQueue *queue);
const atomic_bool *evo_job_queue_stop(const EvoJobQueue *queue);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoJobQueue, evo_job_queue_free)
