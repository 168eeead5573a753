/* Rounds with several opponents in the core at once. An opponent's series stands for melees of the
 * fighter, that opponent, and others drawn at random without replacement, all in random seats. A
 * list too short to fill the core is gone through again. Each round has new company, or each match
 * if any warrior reads P-space. */
#pragma once

#include "evolver/evaluation/match.h"

/* An EvoSeater. */
guint evo_melee_seat(const EvoObjective *objective, const EvoBout *bout, uint32_t round,
                     MarsBattleRound *seating);
