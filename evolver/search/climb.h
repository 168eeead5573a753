/* The job that takes one lineage through one generation. */
#pragma once

#include <glib.h>
#include <stdatomic.h>
#include <stdint.h>

#include "evolver/fitness/arena.h"
#include "evolver/genetics/breed.h"
#include "evolver/search/lineage.h"
#include "evolver/search/problem.h"

/* Where an island's newcomers come from. The numbers are part of the checkpoint. */
typedef enum {
    EVO_ORIGIN_RANDOM,
    EVO_ORIGIN_BLUEPRINTS,
    EVO_ORIGIN_SEEDS,
    EVO_ORIGIN_ELITES, /* no newcomers: the island starts from earlier finds */
} EvoOrigin;

typedef struct {
    uint64_t generation;
    uint64_t random_seed;
    double temperature;  /* in a duel's points */
    double progress;     /* through the island's epoch, from 0 to 1 */
    uint64_t depth;      /* bouts that a new panel should hold */
    uint64_t turns;      /* the work to do */
    uint32_t origin;     /* EvoOrigin */
    uint32_t first_seed; /* the seed that a lineage starts from, if it is to */
    double weights[EVO_OPERATOR_COUNT];
} EvoClimbPlan;

typedef struct {
    uint64_t rounds;
    uint64_t children;
    uint32_t accepted;  /* whether the parent changed */
    uint32_t refounded; /* whether a newcomer replaced the line */
    EvoOperatorYield yields[EVO_OPERATOR_COUNT];
} EvoClimbOutcome;

/* What a job borrows from its workshop. */
typedef struct {
    const EvoProblem *problem;
    const EvoLibrary *library;
    const EvoArena *hill;
    const EvoArena *holdout;
    MarsSimulator *simulator;
    const atomic_bool *stop;
} EvoBench;

/* The share of a plan's temperature that applies to a warrior of this length. */
double evo_temperature_factor(uint32_t length);

/* `donors` holds EvoIndividual, and `rivals` MarsWarrior. Returns early if told to stop. */
EvoClimbOutcome evo_climb(const EvoBench *bench, const EvoClimbPlan *plan, const GPtrArray *donors,
                          const GPtrArray *rivals, EvoLineage *lineage);
