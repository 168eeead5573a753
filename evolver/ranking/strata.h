/* A score and its interval from a round robin, in which each opponent is a stratum.
 *
 * evaluation/estimate.h suits a few opponents with many rounds each. Here there may be thousands,
 * with a single round or match each, and some that have not been met at all. So strata of one unit
 * borrow the pooled variance of the others, and unmet opponents add a second stage of sampling. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/base/tally.h"
#include "evolver/ranking/pair.h"

/* Sums over the strata whose unit is a round, or over those whose unit is a match. */
typedef struct {
    double units;
    double deviations; /* squared, of each unit's score from its stratum's mean */
    double freedom;    /* their degrees of freedom */
    double variance;   /* of the weighted sum, from the strata that show their own spread */
    double per_pooled; /* what the pooled variance adds to that, for the strata of one unit */
    double per_prior;  /* and what the imagined units add, for the others */
} EvoStrataSums;

/* Start it with the first three members set, and the rest 0. */
typedef struct {
    double top_score;
    uint32_t match_rounds;
    uint32_t distinct_rounds; /* that make a stratum exact; 0 if no number does */
    guint met;
    guint unmet;
    double weight;
    double sum; /* of the weighted means */
    double squares;
    double won; /* the weighted sums of the shares of rounds that ended so */
    double tied;
    uint64_t rounds;
    EvoStrataSums of_rounds;
    EvoStrataSums of_matches;
} EvoStrata;

void evo_strata_add(EvoStrata *strata, const EvoPairResult *result, guint side, gboolean is_match,
                    double weight);

/* The shares of a warrior's rounds, with each opponent weighted as in its score. */
typedef struct {
    double won;
    double tied;
    double lost;
} EvoShares;

/* The margin is 0 only for an exact score. `shares` may be NULL, and starts zeroed. */
EvoScore evo_strata_score(const EvoStrata *strata, EvoShares *shares);
