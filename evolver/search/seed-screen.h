/* Screens the user's seeds, however many there are, in one race. */
#pragma once

#include "evolver/evaluation/race.h"
#include "evolver/search/strategy.h"

/* The race of all the problem's seeds. */
EvoRace *evo_seed_screen_new(const EvoSearchContext *context);

/* Once that has run, the best seeds with no near copy of a better one, best first, as uint32_t
 * indices into the problem's. */
GArray *evo_seed_screen_shortlist(const EvoRace *screen, const EvoSearchContext *context);
