/* Where a warrior would stand if it joined a run's hill. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/base/tally.h"
#include "mars/rules.h"

/* The members' results among themselves. */
typedef struct EvoLeague EvoLeague;

typedef struct {
    guint place; /* from 1; 0 if even a sample of the league would take too long */
    guint field; /* the members and the newcomer */
    guint best;  /* the interval of an estimate */
    guint worst;
    gboolean exact; /* every pair played every position */
} EvoRank;

/* Plays `rounds` for each pair of `members`. With 0, plays as much as a fixed amount of work
 * allows, about a third of a second of one processor, whatever the hill and the rules. */
EvoLeague *evo_league_new(const MarsRules *rules, const GPtrArray *members, uint32_t rounds,
                          guint threads);
void evo_league_free(EvoLeague *league);

/* `tallies` are the newcomer's, one for each member, and `score` is what they come to. As on a
 * hill, every warrior's rounds against itself count too. */
EvoRank evo_league_rank(const EvoLeague *league, const MarsWarrior *newcomer, const GArray *tallies,
                        const EvoScore *score);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoLeague, evo_league_free)
