/* What is believed of one warrior's score: a normal distribution, which starts from a prediction
 * and is updated by Bayes's rule as the warrior plays. Scores are in a duel's points. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/base/behaviour.h"
#include "evolver/search/strategy.h"

typedef struct {
    GPtrArray *ancestry;
    EvoBehaviour behaviour;
    uint32_t niche; /* as in elites.h */
    double mean;
    double variance;
    double total;   /* of its bouts' scores */
    uint64_t bouts; /* its rounds, in all series */
    /* The seed of the rounds that it is playing, and how many of their bouts it has played. A child
     * begins with its parent's series, so that the two can be compared bout by bout. It goes on
     * with one of its own, so that no line comes to fit one series. */
    uint64_t series;
    uint64_t series_bouts;
    GArray *first_scores; /* float: for the first bouts of the series */
    /* GBytes or NULL for each opponent; empty without P-space. A child takes over its parent's
     * matches where they stand, so even its first rounds meet a switcher that has settled.
     */
    GPtrArray *pspaces;

    /* Only within a brood. */
    EvoFighter *fighter;
    guint planned; /* bouts of the batch that is being played */
} EvoBelief;

/* Takes `ancestry`. `parent` may be NULL. The caller sets the mean and the variance. */
EvoBelief *evo_belief_new(GPtrArray *ancestry, const EvoBehaviour *behaviour,
                          const EvoBelief *parent);
EvoBelief *evo_belief_copy(const EvoBelief *belief);
void evo_belief_free(EvoBelief *belief);

/* An empty array that frees the beliefs put in it. */
GPtrArray *evo_belief_array_new(void);

static inline const EvoIndividual *evo_belief_individual(const EvoBelief *belief)
{
    return evo_ancestry_heir(belief->ancestry);
}

/* The mean plus so many standard errors. */
double evo_belief_bound(const EvoBelief *belief, double errors);

/* The mean of its own rounds, or the believed score if that is lower; 0 before it has played. */
double evo_belief_shown_score(const EvoBelief *belief);

/* The variance of the mean of so many bouts. */
double evo_bouts_variance(const EvoParameters *parameters, double bouts);

/* Begins a series of its own. */
void evo_belief_begin_series(EvoBelief *belief);

/* The rounds in a bout: 1, or more on a small hill. */
guint evo_belief_bout_rounds(const EvoObjective *objective);

/* Adds its next bouts to a batch: a few dozen rounds, or a whole lap if `whole` is set. */
void evo_belief_plan(EvoBelief *belief, const EvoObjective *objective, gboolean whole,
                     EvoBatch *batch);

/* Takes the results from the `planned` bouts at `bouts`, and updates the belief as for independent
 * rounds. */
void evo_belief_absorb(EvoBelief *belief, const EvoSearchContext *context, EvoBout *bouts);

/* Bayes's rule for a measurement of the score that has the variance `noise`. */
void evo_belief_update(EvoBelief *belief, double score, double noise);

/* A record. Decoding gives NULL for one without a warrior. */
GVariant *evo_belief_encode(const EvoBelief *belief);
EvoBelief *evo_belief_decode(GVariant *record, const MarsRules *rules);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoBelief, evo_belief_free)
