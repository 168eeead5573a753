/* What a run keeps of an unusual contest: tournament rules, a task, and the opponents' weights.
 * Private to storage/. All of these need a transaction, whose commit reports their faults. */
#pragma once

#include "evolver/search/problem.h"
#include "evolver/storage/database.h"

void evo_contest_write(EvoDatabase *database, const EvoProblem *problem);

/* Adds the tournament rules to `rules`, and returns the text of the task, or NULL. */
char *evo_contest_read(EvoDatabase *database, MarsRules *rules);

/* For the stage that was added last. */
void evo_weights_write(EvoDatabase *database, const GArray *weights);

/* Appends those of a stage with so many opponents, if it has any. */
void evo_weights_restore(EvoDatabase *database, int64_t stage, guint opponents, GArray *weights);
