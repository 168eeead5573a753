/* Recombines siblings, so that one race can keep the gains of several. */
#pragma once

#include "evolver/genetics/individual.h"
#include "evolver/recipe/library.h"

/* A child of `parent` with the changes of both `one` and `other`, which are children of it. NULL if
 * they changed the same place, or if either has moved instructions. */
EvoIndividual *evo_merge_siblings(const EvoLibrary *library, const EvoIndividual *parent,
                                  const EvoIndividual *one, const EvoIndividual *other);
