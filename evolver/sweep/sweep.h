/* Scores a grid's variants on common positions, with most rounds for the best.
 *
 * A race finds the finalists. Fresh rounds then give their scores and their order, and further
 * fresh rounds compare the first of them with the source as it is written. */
#pragma once

#include "evolver/evaluation/executor.h"
#include "evolver/sweep/grid.h"

enum { EVO_SWEEP_FINALISTS = 20 };

typedef struct {
    const EvoGrid *grid;           /* borrowed */
    const EvoObjective *objective; /* likewise */
    uint64_t seed;
    EvoScore *scores;  /* for each variant */
    GArray *finalists; /* their numbers, as guint, best first */
    EvoScore best;
    EvoScore written;
    gboolean is_raced;
    uint64_t rounds; /* in all */
} EvoSweep;

/* Every variant plays at least `laps` rounds against each opponent; 0 chooses by the work. */
EvoSweep *evo_sweep_play(const EvoGrid *grid, const EvoObjective *objective, uint32_t laps,
                         uint64_t seed, EvoExecutor *executor);
void evo_sweep_free(EvoSweep *sweep);

/* The score at a point, or NULL if the rules refuse its code. */
const EvoScore *evo_sweep_score(const EvoSweep *sweep, guint point);

/* The point of the finalist in this place, from 0. */
guint evo_sweep_finalist(const EvoSweep *sweep, guint place);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoSweep, evo_sweep_free)
