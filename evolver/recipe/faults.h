/* Finds what is wrong with a blueprint that assembles: faults that would only show as a search that
 * never chooses it. evo_library_warnings reports them for users' own blueprints. */
#pragma once

#include "evolver/recipe/library.h"

/* Makes an alternative of the choice `index` live, with those around it. Settle the genes after. */
void evo_genes_choose(EvoGenes *genes, guint index, guint alternative);

/* Adds a line to `warnings` for each fault of a blueprint that the library can use. */
void evo_blueprint_find_faults(const EvoLibrary *library, const EvoBlueprint *blueprint,
                               GPtrArray *warnings);
