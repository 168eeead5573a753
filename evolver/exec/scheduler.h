/* Decides what an idle thread does next, for every executor. It starts no thread.
 *
 * Planning and absorbing are jobs too, so no thread waits while one planner thinks. The planner
 * with most work left plans first. The one that is furthest behind plays first, and its batch is
 * cut into more jobs the more of the remaining work it has. */
#pragma once

#include <glib.h>
#include <stdatomic.h>

#include "evolver/evaluation/executor.h"

typedef enum { EVO_JOB_PLAN, EVO_JOB_PLAY, EVO_JOB_ABSORB } EvoJobKind;

/* A planner, with its batch. */
typedef struct EvoClient EvoClient;

typedef struct {
    EvoJobKind kind;
    EvoClient *client;
    /* What there is to play. */
    const EvoObjective *objective;
    EvoBout *bouts;
    guint count;
    double round_turns; /* the planner's estimate */
    double lane_turns;  /* for a device: the most that a lane can play and still be in time */
} EvoJob;

/* The machine that the jobs are for. */
typedef struct {
    guint threads;
    guint reserve;          /* batches to keep ready beside one, so that no thread runs dry */
    double least_job_turns; /* a smaller job would cost too much to hand out */
    gboolean is_wide;       /* a device takes part: all planners plan at once */
    gboolean device_first;  /* threads leave the start of a batch to it, if it plays that kind */
    gboolean is_endless;    /* planners are added along the way, so it is never done */
} EvoCapacity;

/* What a device asks for. It gets only bouts that it will finish before the threads would have come
 * to them, so its delays are given in the turns that one thread plays meanwhile. */
typedef struct {
    double per_launch;
    double per_turn; /* of one of its lanes */
    uint32_t width;  /* rounds that fill it; 0 for no device */
} EvoAppetite;

typedef struct {
    EvoAppetite appetite;
    EvoObjectiveKind kind;
    uint32_t most_bouts; /* a job may go past these, to end where a bout does not follow */
    uint32_t most_rounds;
} EvoOrder;

/* For threads that share their memory. */
EvoCapacity evo_capacity_of_threads(guint threads);

typedef struct EvoScheduler EvoScheduler;

/* Borrows the planners and `stop`. */
EvoScheduler *evo_scheduler_new(EvoPlanner *const *planners, guint count,
                                const EvoCapacity *capacity, const atomic_bool *stop);
void evo_scheduler_free(EvoScheduler *scheduler);
const atomic_bool *evo_scheduler_stop(const EvoScheduler *scheduler);

/* Does the job. It does not touch the scheduler, so threads may do theirs at once. */
void evo_job_do(const EvoJob *job, MarsSimulator *simulator, const atomic_bool *stop);

/* These three take no lock, so they are for a thread that has the scheduler to itself. Taking
 * returns FALSE if there is no job until another has been finished. It is done when every planner
 * is. */
gboolean evo_scheduler_take(EvoScheduler *scheduler, EvoJob *job);
gboolean evo_scheduler_is_done(const EvoScheduler *scheduler);
gboolean evo_scheduler_is_wide(const EvoScheduler *scheduler);

/* The rest are thread-safe. A scheduler closes when it is done, or told to stop. */
gboolean evo_scheduler_is_closed(EvoScheduler *scheduler);

/* Does jobs on this thread until it closes. */
void evo_scheduler_serve(EvoScheduler *scheduler, MarsSimulator *simulator);

/* Borrows the planner until it has left a batch empty. */
void evo_scheduler_add(EvoScheduler *scheduler, EvoPlanner *planner);

/* Only bouts to play: for a machine that has no planners, and for a device. Neither waits. */
gboolean evo_scheduler_take_bouts(EvoScheduler *scheduler, EvoJob *job);
gboolean evo_scheduler_take_wide(EvoScheduler *scheduler, const EvoOrder *order, EvoJob *job);

/* Leaves unplayed bouts of such a job to the threads. */
void evo_scheduler_give_back(EvoScheduler *scheduler, const EvoJob *job);

/* Reports a job as done in full. A job of bouts may be reported in parts. */
void evo_scheduler_finish(EvoScheduler *scheduler, const EvoJob *job);

/* The turns in the largest batch of that kind so far. An endless scheduler sees only pieces of
 * batches, so it takes any for infinite. */
double evo_scheduler_largest_batch(EvoScheduler *scheduler, EvoObjectiveKind kind);

/* Returns when a batch has been planned since the last call, when the scheduler closes, or after
 * `microseconds`. For one thread. */
void evo_scheduler_await_batch(EvoScheduler *scheduler, gint64 microseconds);

/* That of the latest order of duels. */
EvoAppetite evo_scheduler_appetite(EvoScheduler *scheduler);

/* The device is gone, and the threads play everything. */
void evo_scheduler_narrow(EvoScheduler *scheduler);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoScheduler, evo_scheduler_free)
