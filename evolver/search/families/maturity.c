#include "evolver/search/families/maturity.h"

#include <math.h>

#include "evolver/search/halving/contest.h"

static gboolean is_due(const EvoFamilyPool *pool, const EvoParameters *parameters)
{
    return pool->source == EVO_SOURCE_SEED ||
           (!evo_family_pool_is_young(pool) &&
            (pool->source == EVO_SOURCE_CROSS ||
             pool->children + pool->head_start >= parameters->maturity));
}

void evo_pool_inform_island(EvoFamilyPool *pool, const EvoProblem *problem)
{
    const EvoBelief *member = evo_family_pool_leader(pool);
    pool->island->evidence = (double)member->bouts;
    pool->island->score = evo_belief_shown_score(member) * evo_problem_point(problem);
    pool->island->cautious_evidence = pool->island->evidence;
    pool->island->cautious_score = pool->island->score;
}

void evo_pool_mature_if_due(EvoFamilyPool *pool, const EvoSearchContext *context, EvoRng *rng)
{
    const EvoParameters *parameters = &context->problem->parameters;
    if (pool->island != NULL || pool->members->len == 0 || !is_due(pool, parameters)) {
        return;
    }
    pool->island = evo_halving_island_new(context, evo_family_pool_origin(pool));
    pool->island->shuns_copies = pool->source == EVO_SOURCE_CROSS;
    if (pool->members->len == 1) {
        pool->island->ancestry = g_ptr_array_ref(evo_family_pool_leader(pool)->ancestry);
        pool->island->niche = evo_family_pool_leader(pool)->niche;
        evo_pool_inform_island(pool, context->problem);
        return;
    }
    for (guint i = 0; i < pool->members->len; i++) {
        const EvoIndividual *member = evo_belief_individual(pool->members->pdata[i]);
        evo_siblings_add(pool->island->siblings,
                         evo_sibling_new(evo_individual_ref(member), 0, ""));
    }
    evo_contest_begin_confirmation(&(EvoContest){pool->island, context, rng, NULL});
}

gboolean evo_pool_holds_contests(const EvoFamilyPool *pool)
{
    return pool->island != NULL && (pool->island->evidence > 0 || pool->island->ancestry == NULL);
}

/* The island knows nothing of where the member that won its first race came from. */
static void restore_ancestry(EvoFamilyPool *pool)
{
    g_autoptr(GPtrArray) known = g_ptr_array_ref(pool->island->ancestry);
    for (guint i = 0; i < pool->members->len; i++) {
        const EvoBelief *member = pool->members->pdata[i];
        if (mars_warrior_same_code(evo_belief_individual(member)->warrior,
                                   ((const EvoIndividual *)known->pdata[0])->warrior)) {
            GPtrArray *whole = evo_ancestry_rate(member->ancestry, pool->island->score);
            for (guint k = 1; k < known->len; k++) {
                g_autoptr(GPtrArray) earlier = whole;
                whole = evo_ancestry_extend(earlier, known->pdata[k]);
            }
            g_ptr_array_unref(pool->island->ancestry);
            pool->island->ancestry = whole;
        }
    }
}

void evo_pool_follow_island(EvoFamilyPool *pool, const EvoProblem *problem, double turns)
{
    const EvoHalvingIsland *island = pool->island;
    /* An island's children cost more than a nursery's. Work is shared out by children, so the pool
     * counts those that its nurseries would have had. */
    pool->children += (uint64_t)ceil(turns * (double)pool->children / ((double)pool->turns + 1));
    pool->turns += (uint64_t)turns;
    if (island->ancestry == NULL) {
        return;
    }
    if (pool->members->len > 1) {
        restore_ancestry(pool);
    }

    /* Only nurseries read a member's behaviour. */
    EvoBelief *member = evo_belief_new(g_ptr_array_ref(island->ancestry), &(EvoBehaviour){0}, NULL);
    member->niche = island->niche;
    member->bouts = (uint64_t)ceil(island->evidence);
    member->mean = island->score / evo_problem_point(problem);
    member->total = member->mean * (double)member->bouts;
    member->variance = evo_bouts_variance(&problem->parameters, island->evidence);
    g_ptr_array_set_size(pool->members, 0);
    g_ptr_array_add(pool->members, member);
}
