/* Plays a bout one round after another, carrying P-space along. For the kinds of objective. */
#pragma once

#include "evolver/evaluation/objective.h"
#include "mars/battle.h"

/* Fills in the programs, the seed and the starter of a round of the bout's series, and returns the
 * fighter's seat. The seats stay the same throughout a match. */
typedef guint (*EvoSeater)(const EvoObjective *objective, const EvoBout *bout, uint32_t round,
                           MarsBattleRound *seating);

/* If the bout follows another, that one lies just before it in memory and has been played. */
void evo_match_play(const EvoObjective *objective, EvoSeater seater, MarsSimulator *simulator,
                    EvoBout *bout, const atomic_bool *stop);

/* Between `size` cells of P-space and an EvoBout's `pspace`. Before restoring, the cells are 0. */
GBytes *evo_pspace_store(const uint32_t *pspace, uint32_t size);
void evo_pspace_restore(GBytes *stored, const MarsRules *rules, uint32_t *pspace, uint32_t size);
