/* Lineages that compete for one share of the work. As an epoch goes on, the weak are dropped and
 * the rest get their effort. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/search/annealing/epoch.h"
#include "evolver/search/annealing/lineage.h"

typedef struct {
    EvoEpoch epoch;
    GPtrArray *lineages; /* EvoLineage, best first */
} EvoIsland;

/* Has no lineages until it is settled. */
EvoIsland *evo_island_new(guint size);
EvoIsland *evo_island_copy(const EvoIsland *island);
void evo_island_free(EvoIsland *island);

/* Replaces the lineages for a new epoch. `migrants` holds an ancestry for each; if it is empty,
 * the lineages find their own founders. */
void evo_island_settle(EvoIsland *island, const GPtrArray *migrants);

static inline const EvoLineage *evo_island_best(const EvoIsland *island)
{
    return island->lineages->pdata[0];
}

/* Adds an EvoClimb for each lineage. `foreigners` (EvoIndividual) are the best of the whole search,
 * as donors. */
void evo_island_plan(EvoIsland *island, const EvoSearchContext *context,
                     const GPtrArray *foreigners, EvoRng *rng, GPtrArray *climbs);

/* Ranks the lineages, drops the weakest, and restarts those far behind from the best. */
void evo_island_select(EvoIsland *island, const EvoProblem *problem);

/* A record. */
GVariant *evo_island_encode(const EvoIsland *island);
EvoIsland *evo_island_decode(GVariant *record, const EvoSearchContext *context);
