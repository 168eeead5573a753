/* Lineages that compete for one share of the work. As an epoch goes on, the weak are dropped and
 * the rest get their effort. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/search/ancestry.h"
#include "evolver/search/epoch.h"
#include "evolver/search/lineage.h"
#include "evolver/search/workshop.h"

typedef struct {
    EvoLineage *lineage;
    GPtrArray *ancestry; /* ends with the lineage's parent; NULL before it has one */
} EvoMember;

typedef struct {
    EvoEpoch epoch;
    GPtrArray *members; /* EvoMember, best first */
    GPtrArray *rivals;  /* MarsWarrior: champions that this epoch also fights */
} EvoIsland;

/* Has no members until it is settled. */
EvoIsland *evo_island_new(guint size);
void evo_island_free(EvoIsland *island);

/* Replaces the members for a new epoch. `migrants` holds an ancestry for each; if it is empty,
 * the lineages find their own founders. */
void evo_island_settle(EvoIsland *island, const GPtrArray *migrants, const GPtrArray *rivals);

/* Adds a job for each member. `plan` gives the generation and the operators' weights.
 * `neighbours` (EvoIndividual) are the best of the whole search, as donors. */
void evo_island_request(const EvoIsland *island, const EvoProblem *problem, guint group,
                        const EvoClimbPlan *plan, const GPtrArray *neighbours, EvoRng *rng,
                        GArray *jobs);

/* Takes the replies to those jobs, and adds their counts to `total`. */
void evo_island_absorb(EvoIsland *island, const MarsRules *rules, const EvoJob *jobs,
                       EvoClimbOutcome *total);

/* Ranks the members, drops the weakest, and restarts stragglers from the best. */
void evo_island_select(EvoIsland *island, const EvoProblem *problem);

/* The ancestry of a lineage that has come back from a job; `before` may be NULL. */
GPtrArray *evo_lineage_ancestry(EvoLineage *lineage, const GPtrArray *before);

#define EVO_ISLAND_TYPE                                                                            \
    "(" EVO_EPOCH_TYPE "a(" EVO_LINEAGE_TYPE EVO_ANCESTRY_TYPE ")" EVO_WARRIORS_TYPE ")"
GVariant *evo_island_encode(const EvoIsland *island);
EvoIsland *evo_island_decode(GVariant *variant, const MarsRules *rules);
