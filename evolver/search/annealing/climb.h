/* The planner that takes one lineage through one generation: it scores the parent on a panel, makes
 * children, races them, and lets winners replace the parent. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/search/annealing/lineage.h"
#include "evolver/search/phase.h"

/* What the island asks of it. */
typedef struct {
    EvoOrigin origin;
    double temperature;   /* in a duel's points */
    double progress;      /* through the island's epoch, from 0 to 1 */
    uint64_t panel_bouts; /* that a new panel should hold */
    double share;         /* of the whole population's effort */
    uint32_t first_seed;  /* the seed that the lineage starts from, if it is to */
    uint64_t random_seed;
} EvoClimbPlan;

typedef struct EvoClimb EvoClimb;

/* Borrows the context and the lineage, and takes `donors` (EvoIndividual). */
EvoClimb *evo_climb_new(const EvoSearchContext *context, const EvoClimbPlan *plan,
                        GPtrArray *donors, EvoLineage *lineage);
void evo_climb_free(EvoClimb *climb);
EvoPlanner *evo_climb_planner(EvoClimb *climb);

/* Once the planner has finished: adds its counts to the report. */
void evo_climb_finish(const EvoClimb *climb, EvoGenerationReport *report);
