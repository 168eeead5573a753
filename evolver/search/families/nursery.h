/* Makes children for one pool, one after another, until its work is spent. Each is the candidate
 * that the pool's model likes best, and plays only while it may yet earn a place. */
#pragma once

#include "evolver/search/families/pool.h"

/* What the nurseries of one pool share in a brood. They change none of it. */
typedef struct {
    const EvoSearchContext *context;
    const EvoFamilyPool *pool;
    const GPtrArray *leaders; /* EvoIndividual: each pool's, best first */
    GPtrArray *donors;        /* EvoIndividual */
    EvoModel model;
} EvoNurserySetting;

/* A child that has played. */
typedef struct {
    EvoBelief *belief;
    const EvoBelief *parent; /* a member of the pool; NULL for a founder */
    gboolean is_paired;      /* it is still playing its parent's series */
    double prior_mean;
    double own_variance;       /* of the prior: the part that is the child's own */
    double inherited_variance; /* and the part that is doubt about the parent */
    gboolean is_fit;           /* to be offered a place */
    double surprise;           /* its first stage's score, less its prior mean */
    EvoOperatorSet operators;
} EvoNursling;

typedef struct {
    EvoPlanner planner;
    const EvoNurserySetting *setting; /* borrowed */
    EvoRng rng;
    double budget; /* in turns */
    EvoBatchCost cost;
    guint barren;        /* attempts that gave no child */
    GArray *children;    /* EvoNursling */
    gboolean is_playing; /* the last of them is */
} EvoNursery;

EvoNursery *evo_nursery_new(const EvoNurserySetting *setting, double turns, EvoRng *rng);
void evo_nursery_free(EvoNursery *nursery);
