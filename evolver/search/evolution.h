/* The search for warriors. In each generation the scheduler orders jobs, they all run at once, and
 * the population takes in what they have made. docs/how-it-works.md has the whole in pseudocode. */
#pragma once

#include "evolver/search/strategy.h"

extern const EvoStrategyKind evo_evolution;
