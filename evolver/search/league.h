/* The opponents that a search breeds against: the hill, and any rivals that the run has added.
 *
 * A few built-in opponents are soon beaten, and then say little of what else a champion can beat.
 * So at the end of each season the champion becomes a rival, and so do the run's other warriors
 * that do best against it. The idea is that of league training (Vinyals and others, 2019). Stated
 * scores stay on the hill alone, so that they mean the same throughout a run. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/search/strategy.h"

typedef struct {
    const EvoProblem *problem; /* borrowed */
    GPtrArray *rivals;         /* MarsWarrior, the latest first */
    uint64_t season_end;       /* the generation */
    EvoObjective *hill;        /* without the rivals */
    EvoObjective *objective;   /* the hill, followed by the rivals; `hill` while there are none */
    EvoObjective *short_objective; /* the same with fewer cycles */

    /* From planning a challenge until admitting its winners. */
    MarsWarrior *champion; /* NULL when there is no challenge */
    GArray *challengers;
} EvoLeague;

EvoLeague *evo_league_new(const EvoProblem *problem);
EvoLeague *evo_league_copy(const EvoLeague *league);
void evo_league_free(EvoLeague *league);

/* If the season is over, adds the planners with which the elites and the `members` (EvoMember)
 * challenge the context's champion. */
void evo_league_plan(EvoLeague *league, const EvoSearchContext *context, const GArray *members,
                     EvoRng *rng, GPtrArray *planners);

/* The rounds that those planners have played. */
uint64_t evo_league_rounds(const EvoLeague *league);

/* Ends the challenge, if there was one, and begins the next season. Returns how many rivals have
 * joined; with any, the objectives have changed. */
guint evo_league_admit(EvoLeague *league, uint64_t generation);

/* A record. Decoding fills a new league, but leaves out the rivals if the problem wants none. */
GVariant *evo_league_encode(const EvoLeague *league);
void evo_league_decode(EvoLeague *league, GVariant *record);
