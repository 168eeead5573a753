/* A warrior whose true score is being measured, a few laps each generation. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/search/ancestry.h"
#include "evolver/search/problem.h"
#include "evolver/search/workshop.h"

typedef enum { EVO_ON_HILL, EVO_ON_HOLDOUT, EVO_GROUND_COUNT } EvoGround;

typedef struct {
    GPtrArray *ancestry;
    uint64_t seed; /* names its bouts */
    uint32_t laps[EVO_GROUND_COUNT];
    GArray *tallies[EVO_GROUND_COUNT]; /* EvoTally for each opponent */
} EvoCandidate;

EvoCandidate *evo_candidate_new(const EvoProblem *problem, GPtrArray *ancestry, uint64_t seed);
void evo_candidate_free(EvoCandidate *candidate);

/* Drops what was measured on one ground, whose opponents may have changed. */
void evo_candidate_forget(EvoCandidate *candidate, const EvoProblem *problem, EvoGround ground);

/* How many more laps could tell anything: 0 once the score is exact. */
uint32_t evo_candidate_laps_left(const EvoCandidate *candidate, const EvoProblem *problem,
                                 EvoGround ground);
EvoScore evo_candidate_score(const EvoCandidate *candidate, const EvoProblem *problem,
                             EvoGround ground);

/* Some further laps, and where their jobs lie in a batch. */
typedef struct {
    EvoGround ground;
    uint32_t laps;
    guint first_job;
    guint jobs;
} EvoSitting;

/* Adds jobs for up to `laps` more. They are small, to fill the end of a generation. */
EvoSitting evo_candidate_request(const EvoCandidate *candidate, const EvoProblem *problem,
                                 EvoGround ground, uint32_t laps, GArray *jobs);

/* Takes the replies, and returns their rounds. */
uint64_t evo_candidate_absorb(EvoCandidate *candidate, const EvoSitting *sitting,
                              const GArray *jobs);

#define EVO_CANDIDATE_TYPE "(" EVO_ANCESTRY_TYPE "tuu" EVO_TALLIES_TYPE EVO_TALLIES_TYPE ")"

/* NULL stands for no candidate in both. */
GVariant *evo_candidate_encode(const EvoCandidate *candidate);
EvoCandidate *evo_candidate_decode(GVariant *variant, const MarsRules *rules);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoCandidate, evo_candidate_free)
