/* The search, one generation at a time. It touches no file, clock or thread: its course depends
 * only on the problem. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/base/tally.h"
#include "evolver/evaluation/executor.h"
#include "evolver/genetics/individual.h"
#include "evolver/search/ancestry.h"
#include "evolver/search/elites.h"
#include "evolver/search/problem.h"
#include "evolver/search/standing.h"
#include "evolver/search/strategy.h"

typedef struct EvoSearch EvoSearch;

typedef struct {
    uint64_t generation; /* generations completed */
    uint64_t rounds;     /* since the run began */
    uint64_t children;   /* since the run began */
    double best;         /* the estimate of the line that is surest to be good */
    double mean;
} EvoFigures;

/* Its scores come from rounds that decide nothing, and sharpen while it reigns. */
typedef struct {
    GPtrArray *ancestry; /* EvoIndividual: milestones from its origin to the champion itself */
    uint64_t crowned;    /* the generation; also set anew when a changed hill rescores it */
    EvoScore score;
    EvoScore holdout; /* no rounds when there is no holdout */
    GArray *tallies;  /* EvoTally for each member of the hill */
    GArray *holdout_tallies;
} EvoChampion;

/* What has become of the user's seeds. */
typedef struct {
    uint32_t seed; /* the best one's index in the problem's */
    EvoScore seed_score;
    EvoChampion descendant; /* the best, of any seed; a seed itself until one has been bettered */
} EvoSeedResult;

typedef struct {
    const char *name;
    uint64_t tries;
    uint64_t gains; /* children that beat their parent */
    double points;  /* by how much, in all */
} EvoOperatorRecord;

/* Borrows `problem`. With a checkpoint, goes on from it; if the hill, holdout or seeds are no
 * longer the checkpoint's, the next generation rescores and takes in the new seeds. */
EvoSearch *evo_search_new(const EvoProblem *problem, const EvoStrategyKind *kind,
                          GBytes *checkpoint, GError **error);
void evo_search_free(EvoSearch *search);

/* Runs one generation. If it is stopped, returns FALSE and changes nothing. `stop` may be NULL. */
gboolean evo_search_step(EvoSearch *search, EvoExecutor *executor, const atomic_bool *stop);

/* Whether the checkpoint came from a release whose search differs, so that the run will not go on
 * as it would have there. */
gboolean evo_search_has_changed_course(const EvoSearch *search);

GBytes *evo_search_checkpoint(const EvoSearch *search);

/* These lend what holds until the next step. There is a champion from generation 1 on. */
const EvoFigures *evo_search_figures(const EvoSearch *search);
const char *evo_search_islands(const EvoSearch *search); /* as in phase.h, in the last step */
const EvoChampion *evo_search_champion(const EvoSearch *search);
const EvoSeedResult *evo_search_seed_result(const EvoSearch *search); /* NULL until screened */
const GPtrArray *evo_search_elites(const EvoSearch *search);
const GArray *evo_search_designs(const EvoSearch *search); /* EvoDesignStanding, best first */
const EvoOperatorRecord *evo_search_operators(const EvoSearch *search, guint *count);

/* Of the champion, as evo_steering_objection gives it. */
char *evo_search_objection(const EvoSearch *search);

/* How many warriors the run has added to its opponents. */
guint evo_search_rivals(const EvoSearch *search);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoSearch, evo_search_free)
