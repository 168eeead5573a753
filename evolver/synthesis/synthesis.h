/* The strategy for tasks: chains of simulated annealing at a range of temperatures (chain.h).
 *
 * The leader is the best program that any chain has had: the one with the least error, and of the
 * correct ones that with the least cost. A chain that makes no progress begins anew, from a seed or
 * random code, or from the leader once that is correct. */
#pragma once

#include "evolver/search/strategy.h"

extern const EvoStrategyKind evo_synthesis;
