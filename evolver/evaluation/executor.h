/* The boundary between deciding which rounds to play and playing them.
 *
 * A planner asks for a batch of bouts, absorbs their results, and asks again, until it wants no
 * more. An executor serves several planners at once, and may cut a batch up and play the pieces
 * anywhere, in any order. A bout's result depends only on the bout, so the executor has no bearing
 * on what a planner learns. evolver/exec has the executors. */
#pragma once

#include <glib.h>
#include <stdatomic.h>
#include <stdint.h>

#include "evolver/evaluation/objective.h"

enum { EVO_WIDE_BATCH_BOUTS = 1 << 20 };

typedef struct {
    const EvoObjective *objective; /* borrowed */
    double round_turns;            /* about what a round will cost, for sharing out the work */
    EvoBout *bouts;
    guint count;
    guint capacity;
    gboolean is_wide; /* the executor's, for the planner to see */
    /* In place of bouts: one or more EvoPlanner to run before this one plans again. It lends them.
     */
    const GPtrArray *children;
} EvoBatch;

/* Appends `count` bouts that are all 0, and returns the first. Earlier bouts may move. */
EvoBout *evo_batch_add(EvoBatch *batch, guint count);

typedef struct {
    uint64_t rounds;
    uint64_t turns;
} EvoBatchCost;

/* Of a batch that has been played. */
EvoBatchCost evo_batch_cost(const EvoBatch *batch);

/* Emptying keeps the memory, and clearing frees it. */
void evo_batch_empty(EvoBatch *batch);
void evo_batch_clear(EvoBatch *batch);

/* The first member of a struct that holds the planner's state. Its functions are called in turn,
 * from any thread, while those of other planners run too. */
typedef struct EvoPlanner EvoPlanner;
struct EvoPlanner {
    /* Fills an empty batch, or leaves it without bouts or children to say that it has finished. */
    void (*plan)(EvoPlanner *planner, EvoBatch *batch);
    /* Takes the results. It may steal the bouts' P-space. */
    void (*absorb)(EvoPlanner *planner, EvoBatch *batch);
    /* About how much work it will still ask for. Those with most plan first, and are spread
     * over most threads. */
    double turns_left;
};

/* What an executor has sent to other machines. */
typedef struct {
    guint ranks;       /* 0 without MPI */
    uint64_t jobs;     /* that other ranks did */
    uint64_t rounds;   /* in those */
    uint64_t sent;     /* bytes */
    uint64_t received; /* likewise */
} EvoTraffic;

typedef struct EvoExecutor EvoExecutor;
struct EvoExecutor {
    gboolean (*run)(EvoExecutor *executor, EvoPlanner *const *planners, guint count,
                    const atomic_bool *stop);
    void (*free)(EvoExecutor *executor);
    guint threads; /* over all machines */
    /* Whether a GPU takes part, which is full only with batches of up to EVO_WIDE_BATCH_BOUTS. It
     * may change during a run, so it may bear on how work is cut up but never on which is done. */
    gboolean is_wide;
    EvoTraffic traffic;
};

/* Serves the planners until all have finished. Returns FALSE soon after `*stop` becomes true; they
 * have then absorbed only whole batches. `stop` may be NULL. One call at a time. */
gboolean evo_executor_run(EvoExecutor *executor, EvoPlanner *const *planners, guint count,
                          const atomic_bool *stop);
void evo_executor_free(EvoExecutor *executor);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EvoBatch, evo_batch_clear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoExecutor, evo_executor_free)
