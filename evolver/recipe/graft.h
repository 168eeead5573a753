/* Gives any warrior one of the library's quickscans or boots, with genes drawn at random. A tuning
 * library has none of its own, and uses the built-in ones.
 *
 * The warrior's other cells keep their distances from each other, so every reference among them
 * stays right. The new code goes where there is room: above, below, or in a gap. Each function
 * returns a new warrior, or NULL if nothing fits. */
#pragma once

#include "evolver/recipe/library.h"

/* The new quickscan replaces the warrior's own, or else runs before its start. */
MarsWarrior *evo_graft_quickscan(const EvoLibrary *library, const MarsWarrior *warrior,
                                 EvoRng *rng);

/* The same with the quickscan of `donor`, whose cells keep their distances from each other. So its
 * table and its decoder still agree. NULL too if the donor has none. */
MarsWarrior *evo_graft_quickscan_of(const EvoLibrary *library, const MarsWarrior *warrior,
                                    const MarsWarrior *donor, EvoRng *rng);

/* The new boot replaces the warrior's own, or else runs after any quickscan. NULL too if the
 * warrior moves away in a manner that no boot of the library can copy, as a paper does. */
MarsWarrior *evo_graft_boot(const EvoLibrary *library, const MarsWarrior *warrior, EvoRng *rng);
