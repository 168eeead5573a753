/* Writes a grafted quickscan in its blueprint's words, in place of the numbers that it left. */
#pragma once

#include "evolver/recipe/library.h"

/* Whether `descendant` starts elsewhere than `ancestor` did, or in a row of new instructions. */
gboolean evo_has_new_opening(const MarsWarrior *ancestor, const MarsWarrior *descendant,
                             const MarsRules *rules);

/* `source` assembles to `descendant`, which has a new opening. So does the result, which has the
 * quickscan's EQUs, labels and comments. NULL if the new opening is none of the library's
 * quickscans. */
GBytes *evo_source_with_quickscan(GBytes *source, const EvoLibrary *library,
                                  const MarsWarrior *descendant);
