/* Rounds that are a task's cases. Each kind of case takes the place of an opponent, and a solved
 * case gives one point, so the score is the percentage that is solved. A case counts as a win if it
 * is solved, as a tie if the program does not halt, and otherwise as a loss. */
#pragma once

#include "evolver/evaluation/objective.h"

void evo_cases_play(const EvoObjective *objective, MarsSimulator *simulator, EvoBout *bout,
                    const atomic_bool *stop);

/* For each kind of case, a MarsWarrior of its name to stand for it. */
GPtrArray *evo_cases_opponents(const EvoTask *task);
