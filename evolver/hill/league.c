#include "evolver/hill/league.h"

#include <math.h>

#include "evolver/evaluation/permutation.h"

/* A sample that would hold more than this share of all positions takes them all. */
static const double NEARLY_ALL = 0.7;

struct EvoLeague {
    EvoPairTable *pairs;
    const EvoObjective *field;
    guint size;
    uint32_t distinct_rounds;
    double *laps; /* for each original */
    guint *seats; /* a shuffle of the field: folders often list like warriors together */
};

EvoLeague *evo_league_new(const MarsRules *rules, const GPtrArray *field, guint size,
                          const EvoPairSource *source)
{
    EvoLeague *league = g_new0(EvoLeague, 1);
    league->pairs = evo_pair_table_new(rules, field, source);
    league->field = evo_pair_table_objective(league->pairs);
    league->size = size;
    league->distinct_rounds = evo_objective_distinct_rounds(league->field);
    league->laps = g_new0(double, field->len);
    league->seats = g_new0(guint, field->len);
    for (guint i = 0; i < field->len; i++) {
        league->seats[i] = evo_permute(i, field->len, source->seed);
    }
    return league;
}

void evo_league_free(EvoLeague *league)
{
    evo_pair_table_free(league->pairs);
    g_free(league->laps);
    g_free(league->seats);
    g_free(league);
}

void evo_league_admit_all(EvoLeague *league)
{
    league->size = league->field->size;
}

guint evo_league_size(const EvoLeague *league)
{
    return league->size;
}

const EvoPairTable *evo_league_pairs(const EvoLeague *league)
{
    return league->pairs;
}

uint32_t evo_league_exact_laps(const EvoLeague *league)
{
    for (guint i = 0; i < league->size; i++) {
        if (league->field->opponents[i]->reads_pspace) {
            return 0;
        }
    }
    return league->distinct_rounds;
}

static guint original_of(const EvoLeague *league, guint warrior)
{
    return evo_pair_table_original(league->pairs, warrior);
}

double evo_league_laps(const EvoLeague *league, guint warrior)
{
    return league->laps[original_of(league, warrior)];
}

double evo_league_next_laps(const EvoLeague *league, double laps)
{
    const double exact = evo_league_exact_laps(league);
    if (exact > 0 && 2 * laps > NEARLY_ALL * exact) {
        return MAX(laps, exact);
    }
    return 2 * laps <= EVO_MAX_PAIR_ROUNDS ? 2 * laps : laps;
}

static uint32_t match_rounds(const EvoLeague *league, guint warrior, guint opponent)
{
    return evo_objective_match_rounds(league->field, league->field->opponents[warrior], opponent);
}

/* A fraction of a lap pairs the seats whose sum, modulo their number, is low enough. So two
 * warriors with equal samples either both meet the other, or neither does. */
static gboolean meets(const EvoLeague *league, guint warrior, guint opponent, double laps)
{
    if (laps >= 1) {
        return TRUE;
    }
    const guint count = league->field->size;
    const guint sum =
        league->seats[original_of(league, warrior)] + league->seats[original_of(league, opponent)];
    return (sum < count ? sum : sum - count) < laps * count;
}

/* The rounds that a sample of `laps` asks of a pair. */
static uint32_t rounds_for(const EvoLeague *league, guint warrior, guint opponent, double laps)
{
    if (!meets(league, warrior, opponent, laps)) {
        return 0;
    }
    const uint32_t rounds = MAX((uint32_t)laps, 1);
    const uint32_t length = match_rounds(league, warrior, opponent);
    if (length > 1) {
        return (rounds + length - 1) / length * length;
    }
    return league->distinct_rounds > 0 ? MIN(rounds, league->distinct_rounds) : rounds;
}

static uint32_t pair_goal(guint warrior, guint opponent, gconstpointer data)
{
    const EvoLeague *league = data;
    return MAX(warrior, opponent) >= league->size
               ? 0
               : rounds_for(league, warrior, opponent,
                            MAX(league->laps[warrior], league->laps[opponent]));
}

void evo_league_sample(EvoLeague *league, const double *laps)
{
    g_autofree gboolean *is_raised = g_new0(gboolean, league->size);
    for (guint i = 0; i < league->size; i++) {
        const guint original = original_of(league, i);
        is_raised[original] |= laps[i] > league->laps[original];
        league->laps[original] = MAX(league->laps[original], laps[i]);
    }
    g_autoptr(GArray) raised = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < league->size; i++) {
        g_array_append_vals(raised, &i, is_raised[i]);
    }
    evo_pair_table_fill(league->pairs, (const guint *)raised->data, raised->len, pair_goal, league);
}

/* In a melee, each warrior of a pair plays rounds of its own. */
static double longest_pair_round(const EvoLeague *league)
{
    const MarsRules *rules = &league->field->rules;
    return (double)evo_longest_round_turns(rules) * (rules->warriors > 2 ? 2 : 1);
}

double evo_league_cost(const EvoLeague *league, guint warrior, double laps)
{
    double turns = 0;
    double rounds = 0;
    double missing = 0;
    for (guint i = 0; i < league->size; i++) {
        if (original_of(league, i) == i && meets(league, warrior, i, laps)) {
            const EvoPairResult *result = evo_pair_table_get(league->pairs, warrior, i, NULL);
            turns += (double)result->turns;
            rounds += result->rounds;
            missing += MAX((double)rounds_for(league, warrior, i, laps) - result->rounds, 0);
        }
    }
    return missing * (rounds > 0 ? turns / rounds : longest_pair_round(league));
}

double evo_league_most_cost(const EvoLeague *league, double laps)
{
    double rounds = 0;
    for (guint warrior = 0; warrior < league->size; warrior++) {
        for (guint opponent = 0; opponent <= warrior; opponent++) {
            rounds += rounds_for(league, warrior, opponent, laps);
        }
    }
    return rounds * longest_pair_round(league);
}

EvoScore evo_league_score(const EvoLeague *league, guint warrior, const double *weights,
                          EvoShares *shares)
{
    EvoStrata strata = {.top_score = evo_top_score(&league->field->points),
                        .match_rounds = league->field->match_rounds,
                        .distinct_rounds = league->distinct_rounds};
    const double laps = evo_league_laps(league, warrior);
    for (guint i = 0; i < league->size; i++) {
        if (weights != NULL && weights[i] == 0) {
            continue;
        }
        /* A result that only the opponent's sample asked for would bias this one, since strong
         * opponents may have the larger samples. */
        if (!meets(league, warrior, i, laps)) {
            strata.unmet++;
            continue;
        }
        guint side = 0;
        const EvoPairResult *result = evo_pair_table_get(league->pairs, warrior, i, &side);
        evo_strata_add(&strata, result, side, match_rounds(league, warrior, i) > 1,
                       weights != NULL ? weights[i] : 1);
    }
    if (shares != NULL) {
        *shares = evo_strata_shares(&strata);
    }
    return evo_strata_score(&strata);
}
