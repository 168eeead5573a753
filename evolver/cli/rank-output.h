/* What the rank command prints. */
#pragma once

#include <glib.h>

#include "evolver/ranking/rank.h"

/* A round robin that has been played. Borrows all that it points at. */
typedef struct {
    const EvoRoundRobin *round_robin;
    const GPtrArray *field; /* MarsWarrior: the members, then the newcomers */
    const GArray *classes;  /* EvoClass for each of the field */
    guint members;
    EvoScoring scoring;
} EvoRanking;

/* A table of more than `most_rows` is cut down to its head and the newcomers' neighbours. */
void evo_ranking_print_table(const EvoRanking *ranking, guint most_rows);
void evo_ranking_print_json(const EvoRanking *ranking);

/* Says why the cache, which may be NULL, was given up, if it was. */
void evo_warn_of_cache(const EvoPairCache *cache);
