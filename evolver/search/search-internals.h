/* The inside of a search, which resumption.c makes and stores, and generation.c advances. */
#pragma once

#include "evolver/search/judge.h"
#include "evolver/search/league.h"
#include "evolver/search/search.h"
#include "evolver/search/seed-standing.h"

/* All that a generation changes while it plays. It plays on a copy, so that it can be stopped. */
typedef struct {
    GArray *shortlist; /* as in EvoSearchContext; empty until the seeds have been screened */
    EvoStrategy *strategy;
    EvoJudge *judge;
    EvoSeedStanding *standing;
    gboolean has_new_seeds; /* that the strategy is to take in when the screen is over */
} EvoSearchState;

EvoSearchState evo_search_state_copy(const EvoSearchState *state);
void evo_search_state_clear(EvoSearchState *state);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EvoSearchState, evo_search_state_clear)

struct EvoSearch {
    EvoSearchContext context;
    EvoLibrary *library;
    EvoLeague *league;
    EvoObjective *holdout;
    EvoObjective *alone;
    EvoSteering *steering;
    gboolean has_changed_course;

    /* The checkpoint. */
    EvoFigures figures;
    EvoSearchState state;
    GPtrArray *elites; /* EvoElite */
    EvoOperatorYield yields[EVO_OPERATOR_COUNT];

    /* Views for callers. */
    GString *islands;
    GArray *designs;
    EvoChampion champion;
    EvoSeedResult seed_result; /* without a descendant if there is none */
    EvoOperatorRecord operators[EVO_OPERATOR_COUNT];
};

/* Each purpose has a generator of its own in each generation. */
typedef enum {
    EVO_STREAM_PLAN,
    EVO_STREAM_REVIEW,
    EVO_STREAM_START,
    EVO_STREAM_HOLDOUT,
    EVO_STREAM_SEEDS,
} EvoStream;

EvoRng evo_search_stream(const EvoSearch *search, EvoStream stream);

/* Brings the strategy's context and the callers' views up to date. */
void evo_search_refresh(EvoSearch *search);

/* Points the context and the judges at the league's present objectives. */
void evo_search_use_league(EvoSearch *search);

/* The same, and has the strategy forget its scores and the judges their trials. */
void evo_search_change_league(EvoSearch *search, EvoRng *rng);

/* Has the strategy take in the problem's experience, from the record numbered `first` on. */
void evo_search_learn(EvoSearch *search, guint first);
