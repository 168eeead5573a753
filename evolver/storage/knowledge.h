/* What a run keeps of designs: those that it was given to start from, and how its own stand.
 * Private to storage/. All of these need a transaction, whose commit reports their faults. */
#pragma once

#include "evolver/search/problem.h"
#include "evolver/storage/database.h"

/* For a new run. */
void evo_prior_write(EvoDatabase *database, const EvoProblem *problem);

/* Adds those of the problem's records that the run lacks. */
void evo_experience_write(EvoDatabase *database, const EvoProblem *problem);

/* Replaces the table with the first of `designs` (EvoDesignStanding). */
void evo_designs_write(EvoDatabase *database, const GArray *designs);

/* Fills the problem's prior and experience, and `designs`. */
void evo_knowledge_read(EvoDatabase *database, EvoProblem *problem, GArray *designs);
