/* The search for designs. Each line of designs has a pool of its own, so a family that starts
 * behind is tuned before it is judged. docs/how-it-works.md describes it. */
#pragma once

#include "evolver/search/strategy.h"

extern const EvoStrategyKind evo_families;
