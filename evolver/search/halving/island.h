/* An island of the halving strategy: one parent, the children that are racing to replace it, and
 * what earlier races have taught. It can stop between two bouts, so every generation costs the
 * same work. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/evaluation/halving.h"
#include "evolver/genetics/loci.h"
#include "evolver/search/halving/sibling.h"
#include "evolver/search/phase.h"
#include "evolver/search/strategy.h"

/* The values are stored. */
typedef enum {
    EVO_STEP_BREEDING = 0,     /* there is no race: siblings are to be made */
    EVO_STEP_SELECTION = 1,    /* all siblings race on short rounds */
    EVO_STEP_CONFIRMATION = 2, /* the finalists race on new positions and whole rounds */
} EvoStep;

typedef struct {
    uint32_t origin;       /* EvoOrigin */
    uint64_t founded;      /* the generation in which it got its first parent */
    GPtrArray *ancestry;   /* the parent's; NULL while founders race to be the first */
    gboolean shuns_copies; /* no child may be a near copy of a seed */
    uint32_t niche;
    double score;    /* the parent's, from confirmations */
    double evidence; /* how many bouts the score is worth */
    /* `score` counts part of the lead by which each child won, and so runs a few points too high
     * after a lucky one. This estimate takes a new parent to be about as good as the last, until it
     * has played rounds that did not select it. */
    double cautious_score;
    double cautious_evidence;

    uint32_t step;       /* EvoStep */
    GPtrArray *siblings; /* EvoSibling; an entrant's id is its index here */
    EvoHalving *race;    /* NULL while breeding */
    double race_scale;   /* the factor on every stage's bouts; it grows as gains get smaller */
    int64_t turns_owed;  /* played beyond the work of earlier generations; negative if fewer */

    EvoSurrogate surrogate;
    EvoLocusYields *loci;
    EvoAllocation *allocation;
} EvoHalvingIsland;

/* It has no parent yet. */
EvoHalvingIsland *evo_halving_island_new(const EvoSearchContext *context, EvoOrigin origin);
EvoHalvingIsland *evo_halving_island_copy(const EvoHalvingIsland *island);
void evo_halving_island_free(EvoHalvingIsland *island);

/* NULL if it has none. */
const EvoIndividual *evo_halving_island_parent(const EvoHalvingIsland *island);

/* Whether `child` may race. */
gboolean evo_halving_island_admits(const EvoHalvingIsland *island, const EvoProblem *problem,
                                   const EvoIndividual *child);

/* Adds `heir` to the ancestry, with the island's score as its estimate. */
void evo_halving_island_set_parent(EvoHalvingIsland *island, const EvoSearchContext *context,
                                   const EvoIndividual *heir);

/* Drops the race and its siblings, so that breeding comes next. */
void evo_halving_island_end_race(EvoHalvingIsland *island);

/* Keeps the parent, and drops all that depends on the opponents. */
void evo_halving_island_forget_scores(EvoHalvingIsland *island, const EvoSearchContext *context);

/* The objective that the race of `step` is run on. */
const EvoObjective *evo_step_objective(const EvoSearchContext *context, EvoStep step);

/* A record. */
GVariant *evo_halving_island_encode(const EvoHalvingIsland *island);
EvoHalvingIsland *evo_halving_island_decode(GVariant *record, const EvoSearchContext *context);
