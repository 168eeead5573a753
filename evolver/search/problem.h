/* What a search is asked: the rules, the warriors and the parameters. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/base/behaviour.h"
#include "evolver/base/parameters.h"
#include "evolver/blueprint/library.h"
#include "evolver/collection/weights.h"
#include "evolver/evaluation/objectives.h"
#include "mars/rules.h"

/* Owns its arrays, its string and its variant. Only `strategy` and `task` may be NULL. */
typedef struct {
    MarsRules rules;
    double point;             /* see evo_problem_point */
    EvoParameters parameters; /* more islands than lineages count as one for each lineage */
    char *strategy;           /* its name; NULL leaves the choice to the search */
    uint64_t seed;
    GPtrArray *hill;       /* MarsWarrior; at least one */
    GArray *weights;       /* double, for each of the hill; empty for equal ones */
    GPtrArray *holdout;    /* MarsWarrior */
    GPtrArray *seeds;      /* MarsWarrior; a resumed run may append more */
    GPtrArray *seed_texts; /* each seed's source, or ""; the search never reads them */
    GVariant *blueprints;  /* EVO_BLUEPRINTS_TYPE */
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

/* Whether the run adds opponents of its own, as league.h describes. */
gboolean evo_problem_has_league(const EvoProblem *problem);

/* The work of one generation, without the judge's. */
double evo_problem_generation_turns(const EvoProblem *problem);

/* The turns that making one child counts for. */
uint64_t evo_problem_breeding_turns(const EvoProblem *problem);

/* Runs a warrior alone, for a surrogate model. Adds the work to `*turns`, unless that is NULL. */
EvoBehaviour evo_problem_watch(const EvoProblem *problem, const MarsWarrior *warrior,
                               uint64_t *turns);

/* Whether warriors are so short that annealing finds strong ones from any start. */
gboolean evo_problem_is_small(const EvoProblem *problem);

/* Whether instructions may change, and not only genes. */
gboolean evo_problem_may_rewrite(const EvoProblem *problem);

/* The same for moving a warrior's instructions, and for grafts. One from blueprints gets neither:
 * it would lose its genes, and its recipe can get components of its own. */
gboolean evo_problem_may_reshape(const EvoProblem *problem, gboolean has_recipe);

/* The standard error that is assumed for a mean of so many bouts. */
double evo_problem_standard_error(const EvoProblem *problem, double bouts);

/* Parameters are given in a duel's points. This is what one of them is worth under the problem's
 * rules: melees score on a larger scale. */
double evo_problem_point(const EvoProblem *problem);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoProblem, evo_problem_free)
