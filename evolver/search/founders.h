/* The warriors that lineages begin with. */
#pragma once

#include <glib.h>

#include "evolver/search/climb.h"

/* A warrior of that origin, or of random code if the problem offers none. `seed` picks among the
 * seeds, newest first. When tuning it is always the source as written. */
EvoIndividual *evo_founder_new(const EvoBench *bench, EvoOrigin origin, guint seed, EvoRng *rng);
