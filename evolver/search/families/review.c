#include "evolver/search/families/review.h"

/* In one batch. */
enum { PLAYERS = 2 };

static gint more_hopeful_first(gconstpointer a, gconstpointer b, gpointer data)
{
    const EvoReview *review = data;
    const double errors = review->context->problem->parameters.review_errors;
    const EvoBelief *const beliefs[] = {*(EvoBelief *const *)a, *(EvoBelief *const *)b};
    /* Nothing is known of one that has not played this hill. */
    if ((beliefs[0]->bouts == 0) != (beliefs[1]->bouts == 0)) {
        return beliefs[0]->bouts == 0 ? -1 : 1;
    }
    const double one = evo_belief_bound(beliefs[0], errors);
    const double other = evo_belief_bound(beliefs[1], errors);
    return (one < other) - (one > other);
}

static void plan(EvoPlanner *planner, EvoBatch *batch)
{
    EvoReview *review = (EvoReview *)planner;
    planner->turns_left = review->budget - (double)review->cost.turns;
    if (planner->turns_left <= 0) {
        return;
    }
    g_ptr_array_sort_with_data(review->members, more_hopeful_first, review);
    batch->objective = review->context->objective;
    batch->round_turns = batch->objective->rules.max_cycles;
    for (guint i = 0; i < MIN(review->members->len, PLAYERS); i++) {
        evo_belief_plan(review->members->pdata[i], batch->objective, TRUE, batch);
    }
}

static void absorb(EvoPlanner *planner, EvoBatch *batch)
{
    EvoReview *review = (EvoReview *)planner;
    const EvoBatchCost cost = evo_batch_cost(batch);
    review->cost.rounds += cost.rounds;
    review->cost.turns += cost.turns;
    EvoBout *next = batch->bouts;
    for (guint i = 0; i < MIN(review->members->len, PLAYERS); i++) {
        EvoBelief *member = review->members->pdata[i];
        evo_belief_absorb(member, review->context, next);
        next += member->planned;
    }
}

EvoReview *evo_review_new(const EvoSearchContext *context, const EvoFamilyPool *pool, double turns)
{
    EvoReview *review = g_new(EvoReview, 1);
    *review = (EvoReview){.planner = {plan, absorb, turns},
                          .context = context,
                          .members = evo_belief_array_new(),
                          .budget = turns};
    for (guint i = 0; i < pool->members->len; i++) {
        g_ptr_array_add(review->members, evo_belief_copy(pool->members->pdata[i]));
    }
    return review;
}

void evo_review_free(EvoReview *review)
{
    g_ptr_array_unref(review->members);
    g_free(review);
}
