/* Rounds that a fighter plays alone, for its traits. One that it survives counts as a win. */
#pragma once

#include "evolver/evaluation/objective.h"

extern const EvoObjectiveKind evo_alone;
