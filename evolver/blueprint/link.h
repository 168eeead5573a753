/* Joins a recipe's components into one warrior. They run in this order:
 *
 *     quickscan -> decoy (if it runs) -> boot -> boot2 -> body and body2 together
 *                                     -> switch -> boot -> body, or boot2 -> body2
 *
 * Each is assembled alone, so labels are private, and learns where the others are through its
 * ;@given EQUs. */
#pragma once

#include "evolver/blueprint/recipe.h"

/* The blueprint whose genes say in which order the components lie, and how far apart. */
EvoBlueprint *evo_layout_new(void);

/* Fails unless the blueprint has the EQUs that its role needs, and only ;@given ones of that role.
 */
gboolean evo_link_check(const EvoBlueprint *blueprint, GError **error);

MarsWarrior *evo_link(const EvoRecipe *recipe, GError **error);
