/* The warriors that lines begin with. */
#pragma once

#include <glib.h>

#include "evolver/search/strategy.h"

/* The source of a tuning, as written. */
EvoIndividual *evo_founder_of_source(const EvoSearchContext *context);

EvoIndividual *evo_founder_of_random_code(const MarsRules *rules, EvoRng *rng);

/* The problem's seed at `index`. */
EvoIndividual *evo_founder_of_seed(const EvoSearchContext *context, guint index);

/* Appends each seed of the shortlist to an array of EvoIndividual. */
void evo_founders_add_shortlist(const EvoSearchContext *context, GPtrArray *individuals);

/* NULL if `recipe` is, or does not build. */
EvoIndividual *evo_founder_of_recipe(const EvoLibrary *library, const char *recipe);
