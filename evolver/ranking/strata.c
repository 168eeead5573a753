#include "evolver/ranking/strata.h"

#include <math.h>

#include "evolver/evaluation/estimate.h"

/* A small sample may show no spread although rare results exist. So, as in the adjusted Wald
 * interval, each variance counts this many imagined units too, with the widest likely spread. */
static const double IMAGINED_UNITS = 4;

/* How far matches of one pair differ beyond the luck of their rounds, as a share of the top score.
 * Slow switchers reach this. */
static const double MATCH_DEVIATION = 1.0 / 12;

void evo_strata_add(EvoStrata *strata, const EvoPairResult *result, guint side, gboolean is_match,
                    double weight)
{
    const double mean = 100.0 * result->points[side] / result->rounds;
    strata->met++;
    strata->weight += weight;
    strata->sum += weight * mean;
    strata->squares += weight * mean * mean;
    strata->won += weight * result->wins[side] / result->rounds;
    strata->tied += weight * result->ties[side] / result->rounds;
    strata->rounds += result->rounds;

    const double length = is_match ? strata->match_rounds : 1;
    const double units = result->rounds / length;
    /* The finite population correction: no round is played twice. */
    const double unplayed =
        is_match || strata->distinct_rounds == 0 ? 1 : 1 - units / strata->distinct_rounds;
    const double factor = weight * weight * unplayed / units;
    const double squares = (double)result->squares[side] * (100 / length) * (100 / length);
    const double deviations = MAX(squares - units * mean * mean, 0);
    EvoStrataSums *sums = is_match ? &strata->of_matches : &strata->of_rounds;
    sums->units += units;
    if (units > 1) {
        sums->deviations += deviations;
        sums->freedom += units - 1;
        sums->variance += factor * deviations / (units - 1);
        sums->per_prior += factor;
    } else {
        sums->per_pooled += factor;
    }
}

/* Of the weighted sum. `widest` is the variance of an imagined unit. */
static double variance_within(const EvoStrataSums *sums, double widest)
{
    const double imagined = IMAGINED_UNITS * widest;
    const double pooled = (sums->deviations + imagined) / (sums->freedom + IMAGINED_UNITS);
    return sums->variance + sums->per_pooled * pooled +
           sums->per_prior * imagined / MAX(sums->units, 1);
}

EvoScore evo_strata_score(const EvoStrata *strata, EvoShares *shares)
{
    if (strata->met == 0) {
        return (EvoScore){0, strata->top_score, 0};
    }
    if (shares != NULL) {
        shares->won = strata->won / strata->weight;
        shares->tied = strata->tied / strata->weight;
        shares->lost = MAX(1 - shares->won - shares->tied, 0);
    }
    const double mean = strata->sum / strata->weight;
    const double widest_round = pow(strata->top_score / 2, 2);
    const double widest_match =
        pow(MATCH_DEVIATION * strata->top_score, 2) + widest_round / strata->match_rounds;
    const double within = (variance_within(&strata->of_rounds, widest_round) +
                           variance_within(&strata->of_matches, widest_match)) /
                          (strata->weight * strata->weight);
    /* The spread of the opponents' means holds the spread within them too. */
    const double spread = MAX(strata->squares / strata->weight - mean * mean, 0);
    const double between = (strata->met * spread + IMAGINED_UNITS * widest_round) /
                           (strata->met + IMAGINED_UNITS) / strata->met;
    const double share_met = (double)strata->met / (strata->met + strata->unmet);
    const double margin =
        EVO_NORMAL_QUANTILE * sqrt(share_met * within + (1 - share_met) * between);
    return (EvoScore){mean, MIN(margin, strata->top_score), strata->rounds};
}
