/* Shares out the work among pools, and decides which to keep.
 *
 * A pool's score grows with about the logarithm of its children. So a pool that trails may still
 * lead once it has had the leader's work, and the next piece goes to the pool with the highest
 * score less growth * ln(children). */
#pragma once

#include "evolver/search/families/pool.h"

/* Nurseries that the pools have had. A plain value. */
typedef struct {
    uint64_t all;
    uint64_t seeds;    /* pools of seeds and of crosses, from the seeds' share */
    uint64_t scouting; /* young pools, but for the run's first */
    uint64_t refining; /* pools that have grown up */
    uint64_t leading;  /* of those, the ones that the best of them had by right */
    uint64_t children; /* of the whole run */
} EvoWorkShares;

/* Whether a young pool should get the next nursery that the seeds do not. */
gboolean evo_shares_favour_scouting(const EvoWorkShares *shares, const EvoParameters *parameters);

/* The index of the pool that gets the next nursery, which this counts. `planned` has the turns that
 * each pool has already been given in this brood. */
guint evo_shares_take(EvoWorkShares *shares, const EvoParameters *parameters,
                      const GPtrArray *pools, const double *planned);

/* Keeps the young pools, those that stand for a family, and the best `pools` of the others. */
void evo_shares_cull(const EvoSearchContext *context, GPtrArray *pools);

/* The score that a pool is likely to have, or to have had, at the end of a youth of the usual
 * length. It makes pools of any age comparable. */
double evo_shares_outlook(const EvoParameters *parameters, const EvoFamilyPool *pool);

/* Whether a young pool trails so far that the rest of its youth would be wasted. */
gboolean evo_shares_give_up(const EvoParameters *parameters, const GPtrArray *pools,
                            const EvoFamilyPool *pool);
