/* The opponents that a search breeds against: the hill, and any rivals that the run has added.
 *
 * Under a ban few built-in warriors are legal, and those are soon beaten. They then say little of
 * what else a champion can beat. So each time that the run's generations double, its best different
 * warriors become rivals. Stated scores stay on the hill alone, so that they mean the same
 * throughout a run. */
#pragma once

#include <glib.h>

#include "evolver/search/strategy.h"

typedef struct {
    const EvoProblem *problem; /* borrowed */
    GPtrArray *rivals;         /* MarsWarrior, the latest first */
    EvoObjective *hill;        /* without the rivals */
    EvoObjective *objective;   /* the hill, followed by the rivals; `hill` while there are none */
    EvoObjective *short_objective;   /* the same with fewer cycles */
    EvoObjective *opening_objective; /* and with only the first few */
} EvoLeague;

EvoLeague *evo_league_new(const EvoProblem *problem);
void evo_league_free(EvoLeague *league);

/* If this generation ends a season, the best different `members` (EvoMember, best first) join.
 * Returns how many have; with any, the objectives have changed. */
guint evo_league_admit(EvoLeague *league, const GArray *members, uint64_t generation);

/* A record. Decoding fills a new league, but leaves out the rivals if the problem wants none. */
GVariant *evo_league_encode(const EvoLeague *league);
void evo_league_decode(EvoLeague *league, GVariant *record);
