/* Decides which rounds a ranking plays, and finds the place that a newcomer would take.
 *
 * The members play among themselves first, without regard to any newcomer. So a second question
 * about the same members asks for the same rounds, and finds them in the cache. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/ranking/leaderboard.h"

typedef struct {
    uint32_t rounds;      /* for every pair; or 0, and then the turns below are spent */
    double member_turns;  /* on the members' order */
    double placing_turns; /* on the newcomers' places */
    /* The most that the first sample may take. Where one lap would take more, each warrior meets
     * only some of the others. 0 for no limit. */
    double first_turns;
} EvoRankEffort;

/* Up to about two minutes of one processor for the members, and some seconds for each newcomer. */
EvoRankEffort evo_rank_full_effort(const MarsRules *rules, guint members, guint newcomers);

/* Some seconds in all, for a place that is stated in passing. If `rounds` is not 0, the work of a
 * round robin of so many rounds a pair. */
EvoRankEffort evo_rank_quick_effort(const MarsRules *rules, guint members, uint32_t rounds);

/* Plays a round robin in which nothing has been played, and admits its newcomers. Returns FALSE,
 * having played nothing, if even the smallest sample would pass the effort's `first_turns`. */
gboolean evo_rank_play(EvoRoundRobin *round_robin, EvoScoring scoring, const EvoRankEffort *effort);

typedef struct {
    EvoPlace place; /* all 0 if it would take too long to find */
    guint field;    /* how many were ranked */
    gboolean exact; /* every pair played every position */
} EvoRank;

/* The rank of a warrior of a played round robin, if it alone joined the first `members`. */
EvoRank evo_rank_among(const EvoRoundRobin *round_robin, EvoScoring scoring, guint members,
                       guint newcomer);

/* The place that `newcomer` would take if it joined `members`, which holds MarsWarrior. `cache` may
 * be NULL. */
EvoRank evo_rank_newcomer(const MarsRules *rules, const GPtrArray *members,
                          const MarsWarrior *newcomer, const EvoRankEffort *effort,
                          EvoExecutor *executor, EvoPairCache *cache);
