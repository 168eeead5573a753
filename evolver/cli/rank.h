/* The parts of the rank command: its tables, and --top. */
#pragma once

#include <glib.h>

#include "evolver/cli/field-options.h"
#include "evolver/ranking/rank.h"

/* A round robin that has been played. Borrows all that it points at. */
typedef struct {
    const EvoRoundRobin *round_robin;
    const GPtrArray *field; /* MarsWarrior: the members, then the newcomers */
    const GArray *classes;  /* EvoClass for each of the field */
    guint members;
    EvoScoring scoring;
    const EvoLeaderboard *leaderboard; /* of the whole field */
} EvoRanking;

/* A table of more than `most_rows` is cut down to its head and the newcomers' neighbours. */
void evo_ranking_print_table(const EvoRanking *ranking, guint most_rows);
void evo_ranking_print_json(const EvoRanking *ranking);

/* Says why the cache, which may be NULL, was given up, if it was. */
void evo_warn_of_cache(const EvoPairCache *cache);

/* --top cuts a collection down to its strongest warriors, and writes them to folders. */
typedef struct {
    uint32_t count; /* 0 without --top */
    char *to;
    char *holdout_to;
    GPtrArray *findings; /* receives an EvoFinding for each that is chosen */
} EvoTopChoice;

/* Fails unless the folders are apart, new or empty, and can be written to. */
gboolean evo_top_choice_check(const EvoTopChoice *choice, GError **error);

/* Reads the collection and returns the chosen, as MarsWarrior. */
GPtrArray *evo_top_choice_make(const EvoTopChoice *choice, const EvoFieldOptions *options,
                               EvoExecutor *executor, GError **error);

/* Fills the folders that were named. The ranking's members are the chosen. */
gboolean evo_top_choice_write(const EvoTopChoice *choice, const EvoRanking *ranking,
                              GError **error);
