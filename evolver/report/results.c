#include "evolver/report/results.h"

#include "evolver/base/order.h"
#include "evolver/evaluation/estimate.h"
#include "evolver/evaluation/objectives.h"

/* A run keeps no record of single matches. So where P-space is read, the margin is that of the
 * widest spread that could give the tally: each match either won outright or lost outright. */
static EvoScore score_of(const MarsRules *rules, const EvoTally *tally, gboolean has_matches,
                         gboolean is_exact)
{
    const EvoPoints points = evo_points_of(rules);
    const double top_score = evo_top_score(&points);
    EvoSample sample = {.match_rounds = has_matches ? evo_hill_match_rounds(rules) : 1,
                        .is_exact = is_exact};
    if (evo_tally_rounds(tally) < sample.match_rounds) {
        sample.unfinished = *tally;
    } else {
        sample.finished = *tally;
        sample.match_squares = (double)tally->points * sample.match_rounds * top_score / 100;
    }
    return evo_estimate(&sample, NULL, 1, top_score);
}

GArray *evo_results_of(const MarsRules *rules, const EvoArchivedChampion *reigning,
                       gboolean on_holdout)
{
    const EvoChampion *champion = &reigning->champion;
    const GPtrArray *opponents = on_holdout ? reigning->holdout : reigning->hill;
    const GArray *tallies = on_holdout ? champion->holdout_tallies : champion->tallies;
    const EvoScore *total = on_holdout ? &champion->holdout : &champion->score;
    GArray *results = g_array_new(FALSE, FALSE, sizeof(EvoOpponentResult));
    gboolean all_have_matches =
        mars_warrior_reads_pspace(evo_ancestry_heir(champion->ancestry)->warrior);
    /* Any opponent may take a seat in a melee. */
    for (guint i = 0; rules->warriors > 2 && i < opponents->len; i++) {
        all_have_matches |= mars_warrior_reads_pspace(opponents->pdata[i]);
    }
    for (guint i = 0; i < MIN(opponents->len, tallies->len); i++) {
        const EvoTally *tally = &g_array_index(tallies, EvoTally, i);
        if (evo_tally_rounds(tally) > 0) {
            const gboolean has_matches =
                all_have_matches || mars_warrior_reads_pspace(opponents->pdata[i]);
            const EvoOpponentResult result = {
                opponents->pdata[i], i, tally,
                score_of(rules, tally, has_matches, total->margin == 0)};
            g_array_append_val(results, result);
        }
    }
    evo_sort_by(results, offsetof(EvoOpponentResult, score.score), EVO_RISING);
    return results;
}
