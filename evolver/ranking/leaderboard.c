/* A recursive score is a weighted mean of means. Step k takes the mean against the best N/k of the
 * order so far, gives it the weight 1/k, and ranks the field anew. That is the same as adding to
 * the weights of those opponents, so the score and its interval are found as a flat score's are. */
#include "evolver/ranking/leaderboard.h"

/* The recursion ends with the first step that has no more opponents than this. */
enum { FEWEST_OPPONENTS = 50 };

/* Returns whether the order has changed. `scores` is the board's own array. */
static gboolean rank_anew(EvoLeaderboard *leaderboard, const EvoRoundRobin *round_robin,
                          const double *weights, EvoScore *scores)
{
    const guint size = leaderboard->board.size;
    leaderboard->exact = TRUE;
    for (guint i = 0; i < size; i++) {
        scores[i] = evo_round_robin_score(round_robin, leaderboard->warriors[i], weights,
                                          &leaderboard->shares[i]);
        leaderboard->exact &= scores[i].margin == 0;
    }
    g_autoptr(GArray) before = leaderboard->order;
    leaderboard->order = evo_order_of(&leaderboard->board);
    leaderboard->steps++;
    return before == NULL ||
           memcmp(before->data, leaderboard->order->data, size * sizeof(guint)) != 0;
}

EvoLeaderboard *evo_leaderboard_with_one(const EvoRoundRobin *round_robin, EvoScoring scoring,
                                         guint members, guint newcomer)
{
    const guint size = members + 1;
    EvoScore *scores = g_new0(EvoScore, size);
    guint *originals = g_new0(guint, size);
    EvoLeaderboard *leaderboard = g_new(EvoLeaderboard, 1);
    *leaderboard = (EvoLeaderboard){.board = {size, scores, originals},
                                    .warriors = g_new0(guint, size),
                                    .shares = g_new0(EvoShares, size)};
    g_autofree double *weights = g_new0(double, round_robin->size);
    for (guint i = 0; i < size; i++) {
        const guint warrior = i < members ? i : newcomer;
        leaderboard->warriors[i] = warrior;
        originals[i] = round_robin->pairs->original[warrior];
        weights[warrior] = 1;
    }
    guint opponents = size;
    while (rank_anew(leaderboard, round_robin, weights, scores) &&
           scoring == EVO_SCORING_RECURSIVE && opponents > FEWEST_OPPONENTS) {
        const guint step = leaderboard->steps + 1;
        opponents = size / step;
        for (guint place = 0; place < opponents; place++) {
            const guint entry = g_array_index(leaderboard->order, guint, place);
            weights[leaderboard->warriors[entry]] += (double)size / opponents / step;
        }
    }
    return leaderboard;
}

EvoLeaderboard *evo_leaderboard_new(const EvoRoundRobin *round_robin, EvoScoring scoring)
{
    return evo_leaderboard_with_one(round_robin, scoring, round_robin->size - 1,
                                    round_robin->size - 1);
}

void evo_leaderboard_free(EvoLeaderboard *leaderboard)
{
    g_free((gpointer)leaderboard->board.scores);
    g_free((gpointer)leaderboard->board.originals);
    g_free(leaderboard->warriors);
    g_free(leaderboard->shares);
    g_array_unref(leaderboard->order);
    g_free(leaderboard);
}
