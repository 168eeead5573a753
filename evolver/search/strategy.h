/* A strategy holds the population and decides which children to make and which to keep. Everything
 * else is the search's: the judge, the elites, the league and the checkpoint. Warriors have one
 * strategy (evolution.h), and programs for tasks another (evolver/synthesis).
 *
 * A generation is `copy`, then on the copy `plan` and the executor's run, again and again until
 * `plan` adds no planner, and then `gather` and `select`. If
 * the run is stopped the copy is freed, so a strategy need not undo anything. A strategy's course
 * may depend only on its context, on the generators that it is given and on the bouts' results. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/base/rng.h"
#include "evolver/evaluation/executor.h"
#include "evolver/genetics/yields.h"
#include "evolver/search/ancestry.h"
#include "evolver/search/phase.h"
#include "evolver/search/problem.h"
#include "evolver/search/standing.h"
#include "evolver/search/steering.h"

/* What a strategy may read of the search, which owns all of it and changes none while planners
 * run. */
typedef struct {
    const EvoProblem *problem;
    const EvoLibrary *library;
    const EvoObjective *objective;         /* the league: the hill and any rivals */
    const EvoObjective *short_objective;   /* the same with fewer cycles, for screening only */
    const EvoObjective *opening_objective; /* and with only the cycles of the opening */
    const GArray *shortlist;   /* uint32_t: the problem's best different seeds, best first */
    const EvoObjective *alone; /* for the surrogate */
    const EvoSteering *steering;
    const GPtrArray *prior; /* recipes of designs that have done well before, best first */
    uint64_t generation;    /* the one under way, or just ended */
    GPtrArray *champion;    /* its ancestry; NULL in the first generation */
} EvoSearchContext;

/* A member of the population, with the strategy's own estimate of it. */
typedef struct {
    GPtrArray *ancestry; /* borrowed until `select` */
    double score;        /* on the league */
    double standard_error;
    uint64_t rounds;    /* that would give such an error */
    gboolean is_scored; /* if not, the score is too rough for any choice but the first champion */
    uint32_t niche;
    /* The strategy knows better than a trial could that it should be the champion, or else the
     * seeds' best descendant. The first such member counts. */
    gboolean is_chosen;
} EvoMember;

/* What one generation of a strategy came to. */
typedef struct {
    uint64_t rounds;
    uint64_t opening_rounds; /* those of them that had only the first cycles */
    uint64_t children;
    EvoOperatorYield yields[EVO_OPERATOR_COUNT];
    GArray *members;  /* EvoMember, best first; at least one */
    GArray *designs;  /* EvoDesignStanding, best first */
    GString *islands; /* as in phase.h */
} EvoGenerationReport;

/* The first member of a struct that holds the strategy's state. */
typedef struct EvoStrategy EvoStrategy;

typedef struct {
    const char *name;
    /* A new population, or one from the `record` that `encode` gave. Both borrow the context. */
    EvoStrategy *(*create)(const EvoSearchContext *context);
    EvoStrategy *(*decode)(const EvoSearchContext *context, GVariant *record);
    GVariant *(*encode)(const EvoStrategy *strategy);
    EvoStrategy *(*copy)(const EvoStrategy *strategy);
    void (*free)(EvoStrategy *strategy);

    /* Adds the EvoPlanner of each piece of work; the strategy owns them. */
    void (*plan)(EvoStrategy *strategy, EvoRng *rng, GPtrArray *planners);
    /* Adds what the planners did to the report. */
    void (*gather)(EvoStrategy *strategy, EvoGenerationReport *report);
    /* Prepares the next generation. */
    void (*select)(EvoStrategy *strategy);

    /* Between generations: the opponents have changed, or there is a new shortlist with more seeds.
     */
    void (*forget_scores)(EvoStrategy *strategy);
    void (*take_in_seeds)(EvoStrategy *strategy);
    /* Takes in a record as experience.h describes it. NULL if it cannot. */
    void (*learn)(EvoStrategy *strategy, GVariant *experience);
} EvoStrategyKind;

struct EvoStrategy {
    const EvoStrategyKind *kind;
    const EvoSearchContext *context;
};

static inline void evo_strategy_free(EvoStrategy *strategy)
{
    strategy->kind->free(strategy);
}
