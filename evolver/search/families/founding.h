/* Which pools a run opens, and the warriors that they begin with. */
#pragma once

#include "evolver/search/families/pool.h"

/* Adds to `pools` one for the library as written, and one for each body that is open or the user's.
 */
void evo_found_first_pools(const EvoSearchContext *context, GPtrArray *pools);

/* Replaces any pools of seeds that have yet to breed by one for each of the best different seeds,
 * and adds one for their crosses. `children` is the run's. */
void evo_found_seed_pools(const EvoSearchContext *context, GPtrArray *pools, uint64_t children);

/* Adds one more: mostly for a body that has done well, a hybrid of two leaders, or crosses.
 * `records` maps a family to the best score (a double) that a pool of it had on growing up.
 * `children` is the run's. */
void evo_found_pool(const EvoSearchContext *context, GPtrArray *pools, GHashTable *records,
                    uint64_t children, EvoRng *rng);

/* How many founders the pool tries before it breeds from its members. */
uint64_t evo_pool_founders(const EvoSearchContext *context, const EvoFamilyPool *pool);

/* A founder for the pool, or NULL if this draw gave none. `leaders` holds the EvoIndividual that
 * leads each pool, best first. */
EvoIndividual *evo_pool_draw_founder(const EvoSearchContext *context, const EvoFamilyPool *pool,
                                     const GPtrArray *leaders, EvoRng *rng);
