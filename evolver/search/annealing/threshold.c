#include "evolver/search/annealing/threshold.h"

#include <math.h>

/* Of both warriors' results on the bouts that the child has played. */
typedef struct {
    double child_mean;
    double parent_mean;
    double child_variance;
    double parent_variance;
    double covariance;
    gboolean are_equal; /* in every bout */
} Moments;

static Moments moments_of(const EvoThreshold *race)
{
    const float *child_results = evo_scorecard_results(race->child);
    const float *parent_results = evo_scorecard_results(race->parent);
    const uint32_t played = evo_scorecard_played(race->child);
    const uint32_t size = evo_scorecard_played(race->parent);
    Moments sums = {.are_equal = TRUE};
    uint32_t bout = race->child->first;
    for (uint32_t i = 0; i < played; i++) {
        const double child = child_results[i];
        const double parent = parent_results[bout];
        bout = bout + 1 < size ? bout + 1 : 0;
        sums.child_mean += child;
        sums.parent_mean += parent;
        sums.child_variance += child * child;
        sums.parent_variance += parent * parent;
        sums.covariance += child * parent;
        sums.are_equal &= child == parent;
    }
    const double child = sums.child_mean / played;
    const double parent = sums.parent_mean / played;
    return (Moments){child,
                     parent,
                     sums.child_variance / played - child * child,
                     sums.parent_variance / played - parent * parent,
                     sums.covariance / played - child * parent,
                     sums.are_equal};
}

/* Of the child's result less `weight` times the parent's, in one bout. */
static double variance(const EvoThreshold *race, const Moments *moments, double weight)
{
    const double top = evo_top_score(&race->panel->objective->points);
    return moments->child_variance - 2 * weight * moments->covariance +
           weight * weight * moments->parent_variance +
           race->parameters->prior_upset * top * top / evo_scorecard_played(race->child);
}

/* The parent's results serve as a control variate: how far they lie from its known mean on these
 * bouts says how lucky the bouts are for the child, as far as the two play alike. For a child that
 * plays quite differently, the plain difference would double the noise. */
static double control_variate_weight(const EvoThreshold *race, const Moments *moments)
{
    /* The start of a match is no fair sample of it, so there only the plain difference is fair. */
    const gboolean plays_matches = race->child->pspaces->len > 0;
    return moments->parent_variance > 0 && !plays_matches
               ? CLAMP(moments->covariance / moments->parent_variance, 0, 1)
               : 1;
}

uint32_t evo_threshold_next_review(const EvoParameters *parameters, uint32_t played,
                                   uint32_t panel_size)
{
    uint64_t review = 0;
    while (review <= played) {
        review +=
            MAX((uint64_t)((double)review * parameters->stage_growth), parameters->first_stage);
    }
    return (uint32_t)MIN(review, panel_size);
}

EvoThresholdResult evo_threshold_review(const EvoThreshold *race, double *gain)
{
    const EvoParameters *parameters = race->parameters;
    const double played = evo_scorecard_played(race->child);
    const double size = evo_panel_size(race->panel);
    const Moments moments = moments_of(race);
    if (moments.are_equal && played >= MIN((double)parameters->neutral_bouts, size)) {
        return EVO_RACE_NEUTRAL;
    }
    const double weight = control_variate_weight(race, &moments);
    const double lead =
        moments.child_mean - weight * (moments.parent_mean - race->parent_mean) - race->parent_mean;
    /* Two standard errors, each with its finite population correction: of the bouts played as a
     * sample of the panel, and of the panel as a sample of all rounds. */
    const double race_error = sqrt(variance(race, &moments, weight) / played * (1 - played / size));
    const double panel_error = sqrt(variance(race, &moments, 1) / size *
                                    (1 - evo_panel_coverage(race->panel, race->child->fighter)));
    if (lead + parameters->race_errors * race_error <
        race->threshold + parameters->acceptance_errors * panel_error) {
        return EVO_RACE_LOST;
    }
    *gain = lead - parameters->selection_bias_errors * panel_error;
    return played == size ? EVO_RACE_WON : EVO_RACE_UNDECIDED;
}
