/* One step of all the pools: each that gets work breeds children and plays its members again, or if
 * it is mature holds contests. A generation has one brood where rounds are costly, and several
 * where they are cheap. */
#pragma once

#include "evolver/search/families/shares.h"

typedef struct EvoBrood EvoBrood;

/* The broods in a generation. */
uint64_t evo_broods_in_generation(const EvoProblem *problem);

/* Shares out one brood's work, and adds its planners. `pools` is sorted best first, and must not
 * change until the brood has been gathered. */
EvoBrood *evo_brood_plan(const EvoSearchContext *context, GPtrArray *pools, EvoWorkShares *shares,
                         EvoRng *rng, GPtrArray *planners);

/* Once its planners have run, adds those for the next step of its islands, which breed and race in
 * turn. FALSE if all are done. */
gboolean evo_brood_plan_more(EvoBrood *brood, GPtrArray *planners);

/* Puts the results into the pools, and adds the rounds, children and yields to the report. Returns
 * the pools that have just grown up. */
GPtrArray *evo_brood_gather(const EvoBrood *brood, EvoGenerationReport *report);

void evo_brood_free(EvoBrood *brood);
