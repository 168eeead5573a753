/* A pool's last stage. Nurseries judge a child on a few hundred rounds, which finds the large gains
 * of a new design but cannot tell small ones from luck. So the members of a mature pool race on
 * new positions, and the winner alone is refined as the parent of a halving island, whose races
 * grow as the gains shrink. */
#pragma once

#include "evolver/search/families/pool.h"

/* Gives the pool an island, if it has had enough children. A seed is taken to be mature already,
 * and crosses are once their pool has grown up. */
void evo_pool_mature_if_due(EvoFamilyPool *pool, const EvoSearchContext *context, EvoRng *rng);

/* Whether it is mature, and does not first need a review of its member on new opponents. */
gboolean evo_pool_holds_contests(const EvoFamilyPool *pool);

/* Makes the island's parent the pool's member, once the island has been given `turns` more. */
void evo_pool_follow_island(EvoFamilyPool *pool, const EvoProblem *problem, double turns);

/* Gives the island the member's score, once a review has measured that. */
void evo_pool_inform_island(EvoFamilyPool *pool, const EvoProblem *problem);
