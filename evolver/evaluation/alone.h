/* Rounds that a fighter plays alone, for its traits. One that it survives counts as a win. */
#pragma once

#include "evolver/evaluation/objective.h"

void evo_alone_play(const EvoObjective *objective, EvoBout *bout);

/* Sets the results of a bout whose fighter ran for `cycles`. */
void evo_alone_record(const EvoObjective *objective, EvoBout *bout, const MarsCensus *census,
                      uint32_t cycles);
