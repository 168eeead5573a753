/* What a search is asked: the rules, the warriors and the parameters. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/collection/weights.h"
#include "evolver/evaluation/objectives.h"
#include "evolver/recipe/library.h"
#include "evolver/search/parameters.h"
#include "mars/rules.h"

/* Owns its arrays, and its variant. Only `task` may be NULL. */
typedef struct {
    MarsRules rules;
    double point; /* see evo_problem_point */
    EvoParameters parameters;
    uint64_t seed;
    GPtrArray *hill;       /* MarsWarrior; at least one */
    GArray *weights;       /* double, for each of the hill; empty for equal ones */
    GPtrArray *holdout;    /* MarsWarrior */
    GPtrArray *seeds;      /* MarsWarrior; a resumed run may append more */
    GPtrArray *seed_texts; /* each seed's source, or ""; the search never reads them */
    GVariant *blueprints;  /* EVO_BLUEPRINTS_TYPE */
    GPtrArray *prior;      /* recipes of designs that have done well before, best first */
    GPtrArray *experience; /* GVariant as in experience.h; a resumed run may append more */
    EvoTask *task;         /* NULL for battles; with one, `hill` stands for its kinds of case */
    gboolean tuning;       /* `blueprints` is one user's source, and only its genes may change */
    gboolean has_built_in_hill; /* the user has given none */
} EvoProblem;

/* Default parameters, empty arrays and no blueprints. */
EvoProblem *evo_problem_new(const MarsRules *rules);
void evo_problem_free(EvoProblem *problem);

/* The library of its blueprints. */
EvoLibrary *evo_problem_library(const EvoProblem *problem, GError **error);

/* The hill with its weights, and the same under rules with fewer cycles. `rivals` (MarsWarrior) may
 * be NULL; they follow the hill, and each has its mean weight. */
EvoObjective *evo_problem_objective(const EvoProblem *problem, const GPtrArray *rivals);
EvoObjective *evo_problem_short_objective(const EvoProblem *problem, const GPtrArray *rivals);
EvoObjective *evo_problem_opening_objective(const EvoProblem *problem, const GPtrArray *rivals);

/* Whether the run adds opponents of its own, as league.h describes. */
gboolean evo_problem_has_league(const EvoProblem *problem);

/* The work of each of the first generations, without the judge's. */
double evo_problem_generation_turns(const EvoProblem *problem);

/* About what a round costs, before any has been played. */
double evo_problem_round_turns(const EvoProblem *problem);

/* Runs warriors alone, for a surrogate model. */
EvoObjective *evo_problem_alone_objective(const EvoProblem *problem);

/* The points that the search gives a tie, beyond the rules' own. */
double evo_problem_tie_bonus(const EvoProblem *problem);

/* Whether warriors are so short that strong ones can be bred from random code. */
gboolean evo_problem_is_small(const EvoProblem *problem);

/* Whether instructions may change, and not only genes. */
gboolean evo_problem_may_rewrite(const EvoProblem *problem);

/* Parameters are given in a duel's points. This is what one of them is worth under the problem's
 * rules: melees score on a larger scale. */
double evo_problem_point(const EvoProblem *problem);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoProblem, evo_problem_free)
