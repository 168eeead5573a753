/* The rules by which an island replaces its parent.
 *
 * In the selection, all siblings race on short rounds until a few finalists are left. Their results
 * there are too high, since they were selected for them. So in the confirmation the finalists, and
 * children that merge their changes, race the parent on new positions and whole rounds. */
#pragma once

#include "evolver/search/halving/island.h"

/* Borrows everything. */
typedef struct {
    EvoHalvingIsland *island;
    const EvoSearchContext *context;
    EvoRng *rng;
    EvoOperatorYield *yields; /* for each EvoOperator; the contest adds to them */
} EvoContest;

/* Begins the selection among the island's siblings. With none, the island stays at breeding. */
void evo_contest_begin(const EvoContest *contest);

/* Begins the confirmation among them, for siblings that have been selected already. */
void evo_contest_begin_confirmation(const EvoContest *contest);

/* Once a stage is over: drops entrants, and begins the next stage or race, or ends the contest. */
void evo_contest_review(const EvoContest *contest);
