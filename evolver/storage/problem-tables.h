/* How a run keeps its problem: the rules, the blueprints, and the warriors of each stage. Private
 * to storage/. All of these need a transaction, whose commit reports their faults. */
#pragma once

#include "evolver/search/problem.h"
#include "evolver/storage/database.h"

/* For a new run. `settings` is a key file. */
void evo_problem_write(EvoDatabase *database, const EvoProblem *problem, const char *settings,
                       const char *command);

/* Begins a stage with the problem's warriors, and adds the seeds' texts and experience that are
 * new. */
void evo_stage_write(EvoDatabase *database, const EvoProblem *problem, const char *description);

/* The problem of the latest stage, or NULL if its rules are damaged. Loads the run's `settings`. */
EvoProblem *evo_problem_read(EvoDatabase *database, GKeyFile *settings);

/* Appends a stage's opponents to the arrays, which are as in EvoProblem. */
void evo_stage_read(EvoDatabase *database, int64_t stage, const MarsRules *rules, GPtrArray *hill,
                    GArray *weights, GPtrArray *holdout);
