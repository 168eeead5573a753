/* Bouts and their results, as the content of MPI messages. All ranks run one build, so plain
 * structs travel as they lie in memory. Encoders return floating references. */
#pragma once

#include "evolver/evaluation/executor.h"
#include "evolver/exec/gpu-choice.h"

typedef struct {
    MarsRules rules;
    EvoGpuChoice gpu;
} EvoMpiStart;

/* What playing needs of an objective, whose rules differ from `rules` only in their cycles. */
GVariant *evo_objective_encode(const EvoObjective *objective);
EvoObjective *evo_objective_decode(GVariant *variant, MarsRules rules);

/* The bouts with their fighters and P-space, but not their objective. */
GVariant *evo_bouts_encode(const EvoBout *bouts, guint count);

/* Adds them to a batch that has its objective, and returns the EvoFighter that they borrow. */
GPtrArray *evo_bouts_decode(GVariant *variant, EvoBatch *batch);

/* What playing has set. Decoding sets it in the bouts that were sent. */
GVariant *evo_results_encode(const EvoBout *bouts, guint count);
void evo_results_decode(GVariant *variant, EvoBout *bouts, guint count);
