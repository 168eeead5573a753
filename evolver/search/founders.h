/* The warriors that lineages begin with. */
#pragma once

#include <glib.h>

#include "evolver/search/phase.h"
#include "evolver/search/strategy.h"

/* A warrior of that origin, or of random code if the problem offers none. `seed` is a place in
 * the shortlist, which repeats. When tuning it is always the source as written. */
EvoIndividual *evo_founder_new(const EvoSearchContext *context, EvoOrigin origin, guint seed,
                               EvoRng *rng);

/* The problem's seed at `index`. */
EvoIndividual *evo_founder_of_seed(const EvoSearchContext *context, guint index);

/* Appends each seed of the shortlist to an array of EvoIndividual. */
void evo_founders_add_shortlist(const EvoSearchContext *context, GPtrArray *individuals);

/* NULL if `recipe` is, or does not build. */
EvoIndividual *evo_founder_of_recipe(const EvoLibrary *library, const char *recipe);
