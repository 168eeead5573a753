/* Writes the components of a recipe as one source. */
#pragma once

#include "evolver/blueprint/genes.h"
#include "evolver/recipe/library.h"
#include "evolver/rewrite/script.h"

/* The blueprints' own lines and comments, in the recipe's layout and with its values, but without
 * marks or headers. A name that two components share gets a prefix in the second. Evolution may
 * have changed the code since, so pass this to evo_source_amend, which also puts right whatever a
 * user's blueprint computes from CURLINE. NULL if the recipe does not build. */
GBytes *evo_recipe_source(const EvoLibrary *library, const char *recipe);

/* The same, but the user's own blueprints keep the marks of their genes, for `tune` to read. */
GBytes *evo_recipe_marked_source(const EvoLibrary *library, const char *recipe);

/* Inserts a quickscan's lines above line `index`, with names that the script lacks. It begins at
 * cell `position`, which gets the label `top`, and goes on to the address `next`. */
void evo_script_insert_quickscan(EvoScript *script, guint index, const EvoGenes *genes,
                                 uint32_t position, const char *top, const char *next);
