/* One island's work in one generation: it breeds and races in turn until its share is spent. */
#pragma once

#include "evolver/search/halving/island.h"

typedef struct EvoIslandWork EvoIslandWork;

/* Borrows the context and the island. Takes `donors` (EvoIndividual), and `taken_families`, which
 * names the blueprint families that its founders should not belong to. That may be NULL if the
 * island has a parent. */
EvoIslandWork *evo_island_work_new(const EvoSearchContext *context, EvoHalvingIsland *island,
                                   double turns, GPtrArray *donors, GStrv taken_families,
                                   EvoRng *rng);
void evo_island_work_free(EvoIslandWork *work);

/* Adds the planners for what comes next, once the earlier ones have run; none when it is done. */
void evo_island_work_plan(EvoIslandWork *work, GPtrArray *planners);

/* Adds its rounds, children and yields. */
void evo_island_work_count(const EvoIslandWork *work, EvoGenerationReport *report);

/* Adds those counts, and the island's member if it has one. The work keeps that member alive. */
void evo_island_work_report(EvoIslandWork *work, EvoGenerationReport *report);
