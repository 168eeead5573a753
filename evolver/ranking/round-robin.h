/* The scores of a field of warriors against that same field, each measured as sharply as its caller
 * asks. As on a hill, a warrior's rounds against itself count too.
 *
 * A warrior's sample is counted in laps. A lap is one round against each warrior of the field, and
 * a fraction of a lap meets that share of them. Where P-space is read, a pair plays whole matches.
 * A pair plays as many rounds as the larger of its two samples asks for, and both warriors use all.
 */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/ranking/pair-table.h"
#include "evolver/ranking/strata.h"

typedef struct {
    EvoPairTable *pairs;
    const EvoObjective *field;
    guint size; /* the first so many take part; any who are added need samples before a score is
                   read */
    uint32_t distinct_rounds;
    double *laps; /* for each original */
    guint *seats; /* a shuffle of the field: folders often list like warriors together */
} EvoRoundRobin;

/* As evo_pair_table_new. */
EvoRoundRobin *evo_round_robin_new(const MarsRules *rules, const GPtrArray *field, guint size,
                                   const EvoPairSource *source);
void evo_round_robin_free(EvoRoundRobin *round_robin);

/* The laps that make every score exact; 0 if no number does. */
uint32_t evo_round_robin_exact_laps(const EvoRoundRobin *round_robin);

double evo_round_robin_laps(const EvoRoundRobin *round_robin, guint warrior);

/* The size that follows `laps` as a sample grows, or `laps` if that is the largest. Samples that
 * start at a power of two pass through the same sizes, so they meet in the cache. */
double evo_round_robin_next_laps(const EvoRoundRobin *round_robin, double laps);

/* Raises each warrior's sample to `laps[i]`, where it is smaller. */
void evo_round_robin_sample(EvoRoundRobin *round_robin, const double *laps);

/* About the turns that it would take to raise one warrior's sample. */
double evo_round_robin_cost(const EvoRoundRobin *round_robin, guint warrior, double laps);

/* The most turns that samples of `laps` can take, for all that take part. */
double evo_round_robin_most_cost(const EvoRoundRobin *round_robin, double laps);

/* The mean against the field, weighted by `weights` unless that is NULL. The margin is 0 only for
 * an exact score. `shares` may be NULL. */
EvoScore evo_round_robin_score(const EvoRoundRobin *round_robin, guint warrior,
                               const double *weights, EvoShares *shares);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoRoundRobin, evo_round_robin_free)
