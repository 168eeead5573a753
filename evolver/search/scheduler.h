/* Shares out one generation's work, in equal grants.
 *
 * A score grows with about the logarithm of the work behind it, by a slope that nobody knows. So a
 * grant draws a limit on work from a logarithmic scale, and goes to the best family that has had no
 * more than that. Young ones thus compete only with each other, the best of them move up, and
 * every order of magnitude gets its share, as in Hyperband (Li and others, 2018). A family's
 * designs share its grants in the same way, and a design's lines share those. */
#pragma once

#include "evolver/search/population.h"

/* The turns of the next generation. They grow with the run's work, so its races get wider. */
double evo_generation_turns(const EvoProblem *problem, double work);

/* The most turns that one step of that generation may take. */
double evo_most_step_turns(const EvoProblem *problem, double work);

/* An EvoJobOrder for each job. The grants are booked to the population's lines and designs. While
 * some lines are unmeasured, the orders only measure them. */
GArray *evo_schedule(EvoPopulation *population, const EvoSearchContext *context, EvoRng *rng);
