/* A champion's results against each of its opponents, as the report's sections need them. */
#pragma once

#include <glib.h>

#include "evolver/storage/archive.h"

/* Borrows what it points at. */
typedef struct {
    const MarsWarrior *opponent;
    guint index; /* in the hill or the holdout */
    const EvoTally *tally;
    EvoScore score;
} EvoOpponentResult;

/* EvoOpponentResult for each opponent that has been played, hardest first. */
GArray *evo_results_of(const MarsRules *rules, const EvoArchivedChampion *reigning,
                       gboolean on_holdout);
