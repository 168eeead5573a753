/* Chooses the judge's next contender. */
#pragma once

#include "evolver/search/judge.h"

/* Begins a trial for the first of the `members` (EvoMember) that may be better than the champion,
 * if the judge has room. With `seeded_only`, it must descend from a seed. */
void evo_nominate(EvoJudge *judge, const GArray *members, gboolean seeded_only, EvoRng *rng);
