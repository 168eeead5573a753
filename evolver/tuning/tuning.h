/* Libraries of one source, in which `tune` varies the numbers. The caller frees every string. */
#pragma once

#include "evolver/recipe/library.h"

/* A library of the one source in `blueprints`, taken as a whole warrior. Without marks, the
 * genes are the numbers that matter (guess.h). Fails if it does not assemble or nothing in it can
 * vary. */
EvoLibrary *evo_library_new_for_tuning(GVariant *blueprints, const MarsRules *rules,
                                       GError **error);

/* The same for a tuning that may change instructions too, and so needs no gene. */
EvoLibrary *evo_library_new_for_rewriting(GVariant *blueprints, const MarsRules *rules,
                                          GError **error);

/* The same for the load file of assembled code. NULL if nothing in it can vary. */
EvoLibrary *evo_library_new_for_code(const MarsWarrior *warrior, const MarsRules *rules);

/* What a tuning library varies: a heading and a line for each gene, without a final newline. */
char *evo_library_describe_tuning(const EvoLibrary *library);

/* For a tuning library: the recipe of the source as written, and the source's bytes with only a
 * recipe's values changed. */
char *evo_recipe_original(const EvoLibrary *library);
GBytes *evo_recipe_rewrite(const EvoLibrary *library, const char *recipe);
