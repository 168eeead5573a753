/* Rounds against one opponent at a time. A series holds every placement (a position, and who
 * starts) once, in random order, before it holds any twice. */
#pragma once

#include "evolver/evaluation/objective.h"

void evo_duels_play(const EvoObjective *objective, MarsSimulator *simulator, EvoBout *bouts,
                    guint count, const atomic_bool *stop);

/* Of a round of the bout's series: twice the distance beyond the least, plus 1 if the opponent
 * starts. The distance is from the starter, but in a match from the fighter. `placements` is the
 * objective's number of distinct rounds. */
uint32_t evo_duel_placement(const EvoBout *bout, uint32_t round, uint32_t placements);
