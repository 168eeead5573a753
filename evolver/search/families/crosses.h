/* A cross has one seed's opening and another's body, or a seed's body and one of the library's
 * openings. A seed's own pool seldom gets far from the seed, and hills do not want near copies. So
 * crosses have pools of their own, which never hold a near copy of any seed. */
#pragma once

#include <glib.h>

#include "evolver/search/strategy.h"

/* A new cross of the shortlisted seeds and of those `leaders` (EvoIndividual, best first) that
 * descend from seeds. NULL if a few tries gave none. */
EvoIndividual *evo_cross_draw(const EvoSearchContext *context, const GPtrArray *leaders,
                              EvoRng *rng);
