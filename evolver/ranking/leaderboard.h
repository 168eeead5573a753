/* A round robin's scores and order at one moment. */
#pragma once

#include <glib.h>

#include "evolver/ranking/places.h"
#include "evolver/ranking/round-robin.h"

typedef enum {
    EVO_SCORING_FLAT,      /* the mean against the field */
    EVO_SCORING_RECURSIVE, /* strong opponents weigh more, as on Koenigstuhl */
} EvoScoring;

/* Each array has an element for each entry. */
typedef struct {
    EvoScoreboard board;
    guint *warriors; /* each entry's number in the round robin */
    EvoShares *shares;
    GArray *order;  /* the entries, as guint, best first */
    guint steps;    /* how many means make up a score; 1 for a flat one */
    gboolean exact; /* every pair played every position */
} EvoLeaderboard;

/* Of all that take part in the round robin. Entry i is warrior i. */
EvoLeaderboard *evo_leaderboard_new(const EvoRoundRobin *round_robin, EvoScoring scoring);

/* Of the first `members` and one later warrior, which is the last entry. */
EvoLeaderboard *evo_leaderboard_with_one(const EvoRoundRobin *round_robin, EvoScoring scoring,
                                         guint members, guint newcomer);
void evo_leaderboard_free(EvoLeaderboard *leaderboard);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoLeaderboard, evo_leaderboard_free)
