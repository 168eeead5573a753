/* Shares out one generation's work, in equal grants.
 *
 * A score grows with about the logarithm of the work behind it, by a slope that nobody knows. So a
 * grant draws a slope, and goes to the family that would be best if all had had equal work. Gentle
 * slopes favour the leader, steep ones the young, and none a family that trails far behind after
 * much work. A family's designs share its grants in the same way, and a design's lines share those.
 */
#pragma once

#include "evolver/search/population.h"

/* The turns of the next generation. They grow with the run's work, so its races get wider. */
double evo_generation_turns(const EvoProblem *problem, double work);

/* The most turns that one step of that generation may take. */
double evo_most_step_turns(const EvoProblem *problem, double work);

/* An EvoJobOrder for each job. The grants are booked to the population's lines and designs. While
 * some lines are unmeasured, the orders only measure them. */
GArray *evo_schedule(EvoPopulation *population, const EvoSearchContext *context, EvoRng *rng);
