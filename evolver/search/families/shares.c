#include "evolver/search/families/shares.h"

#include <math.h>

static double priority(const EvoWorkShares *shares, const EvoParameters *parameters,
                       const EvoFamilyPool *pool, double planned)
{
    const double age = (double)shares->children / (double)parameters->growth_half_life;
    const double growth =
        parameters->late_growth + (parameters->early_growth - parameters->late_growth) / (1 + age);
    const double children = (double)pool->children * (1 + planned / ((double)pool->turns + 1));
    return evo_family_pool_score(pool) - growth * log(1 + children + (double)pool->head_start);
}

gboolean evo_shares_favour_scouting(const EvoWorkShares *shares, const EvoParameters *parameters)
{
    return (double)shares->scouting <
           parameters->scouting_share * (double)(shares->scouting + shares->refining);
}

/* The best pool that has grown up and is no seed's; -1 if there is none. */
static int leading_pool(const GPtrArray *pools)
{
    int best = -1;
    for (guint i = 0; i < pools->len; i++) {
        const EvoFamilyPool *pool = pools->pdata[i];
        if (!evo_family_pool_is_young(pool) && pool->source != EVO_SOURCE_SEED &&
            (best < 0 || evo_family_pool_score(pool) > evo_family_pool_score(pools->pdata[best]))) {
            best = (int)i;
        }
    }
    return best;
}

/* Young pools take turns. One that trails gets fewer, but a few founders say too little of a design
 * for it to get none. */
static double young_priority(const EvoParameters *parameters, const EvoFamilyPool *pool,
                             double planned)
{
    const double turns = (double)pool->turns + planned;
    return turns > 0 ? evo_family_pool_score(pool) - parameters->young_growth * log(turns)
                     : INFINITY;
}

/* A pool of crosses has a claim on both shares, since it is new code and descends from seeds. */
static gboolean has_claim(const EvoFamilyPool *pool, gboolean on_seed_share)
{
    return on_seed_share ? evo_family_pool_is_seeded(pool) : pool->source != EVO_SOURCE_SEED;
}

/* The first of the pools that have a claim on the seeds' share or on the rest, and that are young
 * or not, as asked; -1 if there is none. */
static int first_among(const EvoWorkShares *shares, const EvoParameters *parameters,
                       const GPtrArray *pools, const double *planned, gboolean on_seed_share,
                       gboolean young)
{
    int first = -1;
    double highest = -INFINITY;
    for (guint i = 0; i < pools->len; i++) {
        const EvoFamilyPool *pool = pools->pdata[i];
        const double rank = young ? young_priority(parameters, pool, planned[i])
                                  : priority(shares, parameters, pool, planned[i]);
        if (has_claim(pool, on_seed_share) && evo_family_pool_is_young(pool) == young &&
            (first < 0 || rank > highest)) {
            first = (int)i;
            highest = rank;
        }
    }
    return first;
}

guint evo_shares_take(EvoWorkShares *shares, const EvoParameters *parameters,
                      const GPtrArray *pools, const double *planned)
{
    const int young_seed = first_among(shares, parameters, pools, planned, TRUE, TRUE);
    const int seed =
        young_seed >= 0 ? young_seed : first_among(shares, parameters, pools, planned, TRUE, FALSE);
    const int young = first_among(shares, parameters, pools, planned, FALSE, TRUE);
    const int grown = first_among(shares, parameters, pools, planned, FALSE, FALSE);
    shares->all += seed >= 0;
    if (seed >= 0 && ((young < 0 && grown < 0) ||
                      (double)shares->seeds < parameters->seed_share * (double)shares->all)) {
        shares->seeds++;
        return (guint)seed;
    }
    /* Nothing is refined until the run's first pools have grown up. */
    const gboolean is_opening = young >= 0 && shares->refining == 0 &&
                                ((const EvoFamilyPool *)pools->pdata[young])->founded == 0;
    if (young >= 0 && (is_opening || grown < 0 || evo_shares_favour_scouting(shares, parameters))) {
        shares->scouting += !is_opening;
        return (guint)young;
    }
    shares->refining++;
    if ((double)shares->leading + 1 <= parameters->leader_share * (double)shares->refining) {
        shares->leading++;
        return (guint)leading_pool(pools);
    }
    return (guint)grown;
}

double evo_shares_outlook(const EvoParameters *parameters, const EvoFamilyPool *pool)
{
    const double children = (double)MAX(pool->children + pool->head_start, 1);
    return evo_family_pool_score(pool) +
           parameters->early_growth * log((double)parameters->youth / children);
}

gboolean evo_shares_give_up(const EvoParameters *parameters, const GPtrArray *pools,
                            const EvoFamilyPool *pool)
{
    if (!evo_family_pool_is_young(pool) || pool->source == EVO_SOURCE_SEED ||
        pool->children < parameters->trial_children) {
        return FALSE;
    }
    const double hope = evo_shares_outlook(parameters, pool) + parameters->outlook_gap;
    for (guint i = 0; i < pools->len; i++) {
        const EvoFamilyPool *other = pools->pdata[i];
        if (!evo_family_pool_is_seeded(other) && other->children >= parameters->trial_children &&
            evo_shares_outlook(parameters, other) > hope) {
            return TRUE;
        }
    }
    return FALSE;
}

/* Whether it is its family's best pool, or the latest, which has learnt most. */
static gboolean stands_for_family(const GPtrArray *pools, const EvoFamilyPool *pool)
{
    gboolean is_best = TRUE;
    gboolean is_latest = TRUE;
    for (guint i = 0; i < pools->len; i++) {
        const EvoFamilyPool *other = pools->pdata[i];
        if (g_str_equal(other->family, pool->family)) {
            is_best &= evo_family_pool_score(other) <= evo_family_pool_score(pool);
            is_latest &= other->founded <= pool->founded;
        }
    }
    return is_best || (is_latest && pool->source == EVO_SOURCE_BODY);
}

/* The built-in bodies that are not open are variants within families, and too many to keep. */
static gboolean is_family_kept(const EvoLibrary *library, const EvoFamilyPool *pool)
{
    if (pool->source != EVO_SOURCE_BODY) {
        return TRUE;
    }
    g_autoptr(GArray) bodies = evo_library_bodies(library);
    for (guint i = 0; i < bodies->len; i++) {
        const EvoBody *body = &g_array_index(bodies, EvoBody, i);
        if (g_str_equal(body->name, pool->family)) {
            return body->is_open || !body->is_built_in;
        }
    }
    return TRUE;
}

static gboolean is_spare(const EvoLibrary *library, const GPtrArray *pools,
                         const EvoFamilyPool *pool)
{
    return !evo_family_pool_is_young(pool) &&
           (pool->members->len == 0 || !stands_for_family(pools, pool) ||
            !is_family_kept(library, pool));
}

/* The order is by score, and not by who would get work next: that would drop the very pools that
 * have been refined most. */
void evo_shares_cull(const EvoSearchContext *context, GPtrArray *pools)
{
    for (;;) {
        guint spares = 0;
        guint last = 0;
        for (guint i = 0; i < pools->len; i++) {
            const EvoFamilyPool *pool = pools->pdata[i];
            if (is_spare(context->library, pools, pool) &&
                (spares++ == 0 ||
                 evo_family_pool_score(pool) <= evo_family_pool_score(pools->pdata[last]))) {
                last = i;
            }
        }
        if (spares <= context->problem->parameters.pools) {
            return;
        }
        g_ptr_array_remove_index(pools, last);
    }
}
