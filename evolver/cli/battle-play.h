/* Plays the battle of the `battle` command, on several threads where that is quicker. */
#pragma once

#include <glib.h>

#include "mars/battle.h"

/* The result does not depend on `threads`; 0 means one for each processor. */
void evo_battle_play(const MarsRules *rules, const GPtrArray *warriors, const MarsBattlePlan *plan,
                     guint threads, MarsBattleResult *result);
