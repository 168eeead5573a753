/* Makes some of the entrants of one race. It proposes many candidates, runs each alone, and keeps
 * those that the surrogate ranks highest. A wide race has many of these, which run at once. */
#pragma once

#include "evolver/search/proposer.h"

/* Borrows all that it points at. */
typedef struct {
    const EvoSearchContext *context;
    const EvoProposer *proposer;
    const EvoSurrogate *surrogate;
    EvoRequest request;
    double turns_left;         /* of the job, for the executor */
    gboolean must_be_admitted; /* as in steering.h */
} EvoPreselectionTerms;

typedef struct {
    EvoPlanner planner;
    EvoPreselectionTerms terms;
    /* Once the planner has finished: the best EvoProposal, and the work that they took. */
    GArray *proposals;
    double turns;

    EvoBehaviour parent_behaviour;
    GPtrArray *fighters; /* of the batch that runs the candidates alone */
} EvoPreselection;

EvoPreselection *evo_preselection_new(const EvoPreselectionTerms *terms);
void evo_preselection_free(EvoPreselection *preselection);
