/* Plays a pool's members again, always those that might be the best: the ones with the highest
 * upper confidence bound. This finds out the members that owe their place to luck. */
#pragma once

#include "evolver/search/families/pool.h"

typedef struct {
    EvoPlanner planner;
    const EvoSearchContext *context; /* borrowed */
    GPtrArray *members; /* EvoBelief: copies of the pool's, since nurseries read those */
    double budget;      /* in turns */
    EvoBatchCost cost;
} EvoReview;

EvoReview *evo_review_new(const EvoSearchContext *context, const EvoFamilyPool *pool, double turns);
void evo_review_free(EvoReview *review);
