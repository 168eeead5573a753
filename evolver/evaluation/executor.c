#include "evolver/evaluation/executor.h"

EvoBout *evo_batch_add(EvoBatch *batch, guint count)
{
    g_assert(count > 0);
    if (batch->count + count > batch->capacity) {
        batch->capacity = 2 * (batch->count + count);
        batch->bouts = g_renew(EvoBout, batch->bouts, batch->capacity);
    }
    EvoBout *added = &batch->bouts[batch->count];
    batch->count += count;
    return memset(added, 0, count * sizeof *added);
}

EvoBatchCost evo_batch_cost(const EvoBatch *batch)
{
    EvoBatchCost cost = {0};
    for (guint i = 0; i < batch->count; i++) {
        cost.rounds += batch->bouts[i].rounds;
        cost.turns += batch->bouts[i].turns;
    }
    return cost;
}

void evo_batch_empty(EvoBatch *batch)
{
    for (guint i = 0; i < batch->count; i++) {
        g_clear_pointer(&batch->bouts[i].pspace, g_bytes_unref);
    }
    batch->count = 0;
    batch->children = NULL;
}

void evo_batch_clear(EvoBatch *batch)
{
    evo_batch_empty(batch);
    g_free(batch->bouts);
    *batch = (EvoBatch){0};
}

gboolean evo_executor_run(EvoExecutor *executor, EvoPlanner *const *planners, guint count,
                          const atomic_bool *stop)
{
    static const atomic_bool never;
    return executor->run(executor, planners, count, stop != NULL ? stop : &never);
}

void evo_executor_free(EvoExecutor *executor)
{
    executor->free(executor);
}
