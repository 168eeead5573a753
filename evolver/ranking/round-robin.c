#include "evolver/ranking/round-robin.h"

#include <math.h>

#include "evolver/evaluation/permutation.h"

/* A sample that would hold more than this share of all positions takes them all. */
static const double NEARLY_ALL = 0.7;

EvoRoundRobin *evo_round_robin_new(const MarsRules *rules, const GPtrArray *field, guint size,
                                   const EvoPairSource *source)
{
    EvoRoundRobin *round_robin = g_new0(EvoRoundRobin, 1);
    round_robin->pairs = evo_pair_table_new(rules, field, source);
    round_robin->field = round_robin->pairs->field;
    round_robin->size = size;
    round_robin->distinct_rounds = evo_objective_distinct_rounds(round_robin->field);
    round_robin->laps = g_new0(double, field->len);
    round_robin->seats = g_new0(guint, field->len);
    for (guint i = 0; i < field->len; i++) {
        round_robin->seats[i] = evo_permute(i, field->len, source->seed);
    }
    return round_robin;
}

void evo_round_robin_free(EvoRoundRobin *round_robin)
{
    evo_pair_table_free(round_robin->pairs);
    g_free(round_robin->laps);
    g_free(round_robin->seats);
    g_free(round_robin);
}

uint32_t evo_round_robin_exact_laps(const EvoRoundRobin *round_robin)
{
    for (guint i = 0; i < round_robin->size; i++) {
        if (round_robin->field->opponents[i]->reads_pspace) {
            return 0;
        }
    }
    return round_robin->distinct_rounds;
}

double evo_round_robin_laps(const EvoRoundRobin *round_robin, guint warrior)
{
    return round_robin->laps[round_robin->pairs->original[warrior]];
}

double evo_round_robin_next_laps(const EvoRoundRobin *round_robin, double laps)
{
    const double exact = evo_round_robin_exact_laps(round_robin);
    if (exact > 0 && 2 * laps > NEARLY_ALL * exact) {
        return MAX(laps, exact);
    }
    return 2 * laps <= EVO_MAX_PAIR_ROUNDS ? 2 * laps : laps;
}

static uint32_t match_rounds(const EvoRoundRobin *round_robin, guint warrior, guint opponent)
{
    return evo_objective_match_rounds(round_robin->field, round_robin->field->opponents[warrior],
                                      opponent);
}

/* A fraction of a lap pairs the seats whose sum, modulo their number, is low enough. So two
 * warriors with equal samples either both meet the other, or neither does. */
static gboolean meets(const EvoRoundRobin *round_robin, guint warrior, guint opponent, double laps)
{
    if (laps >= 1) {
        return TRUE;
    }
    const guint count = round_robin->field->size;
    const guint sum = round_robin->seats[round_robin->pairs->original[warrior]] +
                      round_robin->seats[round_robin->pairs->original[opponent]];
    return (sum < count ? sum : sum - count) < laps * count;
}

/* The rounds that a sample of `laps` asks of a pair. */
static uint32_t rounds_for(const EvoRoundRobin *round_robin, guint warrior, guint opponent,
                           double laps)
{
    if (!meets(round_robin, warrior, opponent, laps)) {
        return 0;
    }
    const uint32_t rounds = MAX((uint32_t)laps, 1);
    const uint32_t length = match_rounds(round_robin, warrior, opponent);
    if (length > 1) {
        return (rounds + length - 1) / length * length;
    }
    return round_robin->distinct_rounds > 0 ? MIN(rounds, round_robin->distinct_rounds) : rounds;
}

static uint32_t pair_goal(guint warrior, guint opponent, gconstpointer data)
{
    const EvoRoundRobin *round_robin = data;
    return MAX(warrior, opponent) >= round_robin->size
               ? 0
               : rounds_for(round_robin, warrior, opponent,
                            MAX(round_robin->laps[warrior], round_robin->laps[opponent]));
}

void evo_round_robin_sample(EvoRoundRobin *round_robin, const double *laps)
{
    g_autofree gboolean *is_raised = g_new0(gboolean, round_robin->size);
    for (guint i = 0; i < round_robin->size; i++) {
        const guint original = round_robin->pairs->original[i];
        is_raised[original] |= laps[i] > round_robin->laps[original];
        round_robin->laps[original] = MAX(round_robin->laps[original], laps[i]);
    }
    g_autoptr(GArray) raised = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < round_robin->size; i++) {
        g_array_append_vals(raised, &i, is_raised[i]);
    }
    evo_pair_table_fill(round_robin->pairs, (const guint *)raised->data, raised->len, pair_goal,
                        round_robin);
}

/* In a melee, each warrior of a pair plays rounds of its own. */
static double longest_pair_round(const EvoRoundRobin *round_robin)
{
    const MarsRules *rules = &round_robin->field->rules;
    return (double)evo_longest_round_turns(rules) * (rules->warriors > 2 ? 2 : 1);
}

double evo_round_robin_cost(const EvoRoundRobin *round_robin, guint warrior, double laps)
{
    double turns = 0;
    double rounds = 0;
    double missing = 0;
    for (guint i = 0; i < round_robin->size; i++) {
        if (round_robin->pairs->original[i] == i && meets(round_robin, warrior, i, laps)) {
            const EvoPairResult *result = evo_pair_table_get(round_robin->pairs, warrior, i, NULL);
            turns += (double)result->turns;
            rounds += result->rounds;
            missing += MAX((double)rounds_for(round_robin, warrior, i, laps) - result->rounds, 0);
        }
    }
    return missing * (rounds > 0 ? turns / rounds : longest_pair_round(round_robin));
}

double evo_round_robin_most_cost(const EvoRoundRobin *round_robin, double laps)
{
    double rounds = 0;
    for (guint warrior = 0; warrior < round_robin->size; warrior++) {
        for (guint opponent = 0; opponent <= warrior; opponent++) {
            rounds += rounds_for(round_robin, warrior, opponent, laps);
        }
    }
    return rounds * longest_pair_round(round_robin);
}

EvoScore evo_round_robin_score(const EvoRoundRobin *round_robin, guint warrior,
                               const double *weights, EvoShares *shares)
{
    EvoStrata strata = {.top_score = evo_top_score(&round_robin->field->points),
                        .match_rounds = round_robin->field->match_rounds,
                        .distinct_rounds = round_robin->distinct_rounds};
    const double laps = evo_round_robin_laps(round_robin, warrior);
    for (guint i = 0; i < round_robin->size; i++) {
        if (weights != NULL && weights[i] == 0) {
            continue;
        }
        /* A result that only the opponent's sample asked for would bias this one, since strong
         * opponents may have the larger samples. */
        if (!meets(round_robin, warrior, i, laps)) {
            strata.unmet++;
            continue;
        }
        guint side = 0;
        const EvoPairResult *result = evo_pair_table_get(round_robin->pairs, warrior, i, &side);
        evo_strata_add(&strata, result, side, match_rounds(round_robin, warrior, i) > 1,
                       weights != NULL ? weights[i] : 1);
    }
    return evo_strata_score(&strata, shares);
}
