/* The list of search strategies. */
#pragma once

#include "evolver/search/strategy.h"

/* The error goes on from the setting's name, and lists the strategies. */
const EvoStrategyKind *evo_strategy_find(const char *name, GError **error);

/* The one that a new run on this problem takes unless it names another. */
const EvoStrategyKind *evo_strategy_default(const EvoProblem *problem, const EvoLibrary *library);

/* Any strategy, also one that only the search itself chooses. NULL if there is none. */
const EvoStrategyKind *evo_strategy_of_checkpoint(const char *name);
