/* Makes and plays each kind of objective: duels, melees, the cases of a task, and runs alone. */
#pragma once

#include "evolver/evaluation/objective.h"

/* `opponents` holds MarsWarrior, and may be freed afterwards. `weights` has a number for each, not
 * all 0; NULL makes them equal. A `match_rounds` of 0 stands for evo_hill_match_rounds. */
EvoObjective *evo_objective_new(const MarsRules *rules, const GPtrArray *opponents,
                                const double *weights, uint32_t match_rounds);

/* The cases of a task. */
EvoObjective *evo_objective_of_task(const EvoTask *task);

/* Runs alone, as by evo_behaviour_of. A bout has a fighter, one round and a `behaviour` to fill. */
EvoObjective *evo_objective_alone(const MarsRules *rules, uint32_t cycles);

/* How many rounds the public hills play with one P-space. A switching warrior's score depends on
 * it, since some take a hundred rounds to settle. */
uint32_t evo_hill_match_rounds(const MarsRules *rules);

/* Sets the results of the bouts. Returns soon, with results missing, once `*stop` is true. The
 * simulator may have been made for rules that differ from the objective's in their cycles. */
void evo_objective_play(const EvoObjective *objective, MarsSimulator *simulator, EvoBout *bouts,
                        guint count, const atomic_bool *stop);
