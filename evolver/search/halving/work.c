#include "evolver/search/halving/work.h"

#include <math.h>

#include "evolver/search/halving/breeding.h"
#include "evolver/search/halving/contest.h"

struct EvoIslandWork {
    EvoPlanner planner; /* of the races */
    EvoContest contest;
    EvoRng rng;
    GPtrArray *donors;
    GStrv taken_families;
    EvoBreeding *breeding;    /* while its planners run */
    GPtrArray *best_founder;  /* an ancestry, for the report of an island without a parent */
    double least_batch_turns; /* a smaller remainder is carried over to the next generation */

    uint64_t rounds;
    uint64_t children;
    EvoOperatorYield yields[EVO_OPERATOR_COUNT];
};

static gboolean has_turns_left(const EvoIslandWork *work)
{
    return (double)-work->contest.island->turns_owed > work->least_batch_turns;
}

static void absorb(EvoPlanner *planner, EvoBatch *batch)
{
    EvoIslandWork *work = (EvoIslandWork *)planner;
    EvoHalvingIsland *island = work->contest.island;
    const EvoBatchCost cost = evo_batch_cost(batch);
    work->rounds += cost.rounds;
    island->turns_owed += (int64_t)cost.turns;
    planner->turns_left = (double)-island->turns_owed;
    /* Founders differ so widely that they say nothing of what tells siblings apart. */
    const gboolean teaches = island->step == EVO_STEP_SELECTION && island->ancestry != NULL;
    evo_halving_absorb(island->race, batch, teaches ? island->allocation : NULL);
    if (evo_halving_is_stage_over(island->race)) {
        evo_contest_review(&work->contest);
    }
}

static void plan_race(EvoPlanner *planner, EvoBatch *batch)
{
    EvoIslandWork *work = (EvoIslandWork *)planner;
    const EvoHalvingIsland *island = work->contest.island;
    while (island->race != NULL && has_turns_left(work)) {
        evo_halving_plan(island->race, (double)-island->turns_owed, batch);
        if (batch->count > 0) {
            return;
        }
        absorb(planner, batch);
    }
}

EvoIslandWork *evo_island_work_new(const EvoSearchContext *context, EvoHalvingIsland *island,
                                   double turns, GPtrArray *donors, GStrv taken_families,
                                   EvoRng *rng)
{
    /* A small batch would keep most threads waiting. */
    static const double LEAST_BATCH_SHARE = 0.25;
    EvoIslandWork *work = g_new0(EvoIslandWork, 1);
    work->planner = (EvoPlanner){plan_race, absorb, turns};
    work->contest = (EvoContest){island, context, &work->rng, work->yields};
    work->rng = evo_rng_new(evo_rng_next64(rng), 0);
    work->donors = donors;
    work->taken_families = taken_families;
    work->least_batch_turns = turns > 0 ? LEAST_BATCH_SHARE * turns : INFINITY;
    island->turns_owed -= (int64_t)ceil(turns);
    return work;
}

void evo_island_work_free(EvoIslandWork *work)
{
    g_ptr_array_unref(work->donors);
    g_strfreev(work->taken_families);
    g_clear_pointer(&work->breeding, evo_breeding_free);
    g_clear_pointer(&work->best_founder, g_ptr_array_unref);
    g_free(work);
}

/* Leaves at least one, as a library may have a single family. */
static void drop_taken_families(const EvoIslandWork *work, GPtrArray *founders)
{
    for (guint i = founders->len; i-- > 0 && founders->len > 1;) {
        const char *recipe = ((const EvoSibling *)founders->pdata[i])->individual->recipe;
        g_autofree char *family = recipe != NULL ? evo_recipe_family(recipe) : NULL;
        if (family != NULL && g_strv_contains((const char *const *)work->taken_families, family)) {
            g_ptr_array_remove_index(founders, i);
        }
    }
}

static void finish_breeding(EvoIslandWork *work)
{
    EvoHalvingIsland *island = work->contest.island;
    island->turns_owed += (int64_t)evo_breeding_finish(work->breeding, island->siblings);
    g_clear_pointer(&work->breeding, evo_breeding_free);
    if (island->ancestry == NULL) {
        drop_taken_families(work, island->siblings);
    }
    work->children += island->siblings->len;
    evo_contest_begin(&work->contest);
}

void evo_island_work_plan(EvoIslandWork *work, GPtrArray *planners)
{
    const EvoHalvingIsland *island = work->contest.island;
    const EvoSearchContext *context = work->contest.context;
    if (work->breeding != NULL) {
        finish_breeding(work);
    }
    if (!has_turns_left(work)) {
        return;
    }
    if (island->race != NULL) {
        g_ptr_array_add(planners, &work->planner);
        return;
    }
    work->breeding = island->ancestry == NULL
                         ? evo_breeding_of_founders(context, island->origin)
                         : evo_breeding_of_children(context, island, work->donors);
    evo_breeding_plan(work->breeding, &work->rng, planners);
}

void evo_island_work_count(const EvoIslandWork *work, EvoGenerationReport *report)
{
    report->rounds += work->rounds;
    report->children += work->children;
    evo_operator_yields_add(report->yields, work->yields);
}

void evo_island_work_report(EvoIslandWork *work, EvoGenerationReport *report)
{
    const EvoHalvingIsland *island = work->contest.island;
    const EvoProblem *problem = work->contest.context->problem;
    evo_island_work_count(work, report);
    if (island->ancestry != NULL) {
        /* Until its first confirmation, a parent has only what it has played in this race. */
        const gboolean has_played = island->race != NULL && island->evidence == 0;
        const EvoMember member = {
            .ancestry = island->ancestry,
            .score =
                has_played ? evo_scorecard_mean(island->race->incumbent->scorecard) : island->score,
            .standard_error = evo_problem_standard_error(problem, island->evidence),
            .is_scored = island->evidence > 0,
            .is_confirmed = TRUE,
            .niche = island->niche,
        };
        g_array_append_val(report->members, member);
    } else if (island->race != NULL) {
        const EvoEntrant *leader = evo_halving_leader(island->race);
        const EvoSibling *founder = island->siblings->pdata[leader->id];
        work->best_founder = evo_ancestry_extend(NULL, founder->individual);
        const EvoMember member = {.ancestry = work->best_founder,
                                  .score = evo_scorecard_mean(leader->scorecard)};
        g_array_append_val(report->members, member);
    }
}
