#include "evolver/base/tally.h"

#include "evolver/base/error.h"

enum { MOST_POINTS = MARS_MAX_WARRIORS * MARS_MAX_WARRIORS - 1 };

gboolean evo_rules_check_for_scoring(const MarsRules *rules, GError **error)
{
    int64_t points[MARS_MAX_WARRIORS + 1];
    if (!mars_rules_check(rules, error) || !mars_rules_points(rules, points, error)) {
        return FALSE;
    }
    for (uint32_t survivors = 1; survivors <= rules->warriors; survivors++) {
        if (points[survivors] < 0 || points[survivors] > MOST_POINTS) {
            return evo_fail(error, EVO_ERROR_USAGE,
                            "the score formula '%s' gives %" G_GINT64_FORMAT " for S = %u; scale "
                            "it so that it gives from 0 to %d",
                            rules->score_formula, (gint64)points[survivors], survivors,
                            MOST_POINTS);
        }
    }
    return evo_points_of(rules).most > 0 ||
           evo_fail(error, EVO_ERROR_USAGE,
                    "the score formula '%s' never gives a point; its divisions round down, so "
                    "scale it up, as in 100/S",
                    rules->score_formula);
}

EvoPoints evo_points_of(const MarsRules *rules)
{
    int64_t points[MARS_MAX_WARRIORS + 1] = {0};
    mars_rules_points(rules, points, NULL);
    EvoPoints scale = {0};
    for (uint32_t survivors = 1; survivors <= rules->warriors; survivors++) {
        scale.by_survivors[survivors] = (uint32_t)points[survivors];
        scale.most = MAX(scale.most, scale.by_survivors[survivors]);
    }
    return scale;
}

void evo_tally_count(EvoTally *tally, const EvoPoints *scale, guint survivors, uint64_t rounds)
{
    if (survivors == 0) {
        tally->losses += rounds;
        return;
    }
    const uint64_t points = scale->by_survivors[survivors];
    *(survivors == 1 ? &tally->wins : &tally->ties) += rounds;
    tally->points += points * rounds;
    tally->squares += points * points * rounds;
}

void evo_tally_add(EvoTally *tally, const EvoTally *more)
{
    tally->wins += more->wins;
    tally->ties += more->ties;
    tally->losses += more->losses;
    tally->points += more->points;
    tally->squares += more->squares;
}

void evo_tally_repeat(EvoTally *tally, uint64_t times)
{
    tally->wins *= times;
    tally->ties *= times;
    tally->losses *= times;
    tally->points *= times;
    tally->squares *= times;
}

uint64_t evo_tally_rounds(const EvoTally *tally)
{
    return tally->wins + tally->ties + tally->losses;
}

double evo_tally_score(const EvoTally *tally)
{
    return 100 * (double)tally->points / (double)MAX(evo_tally_rounds(tally), 1);
}
