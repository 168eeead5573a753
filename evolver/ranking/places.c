/* A place's interval assumes nothing about how the scores are spread. Its worst end is a bound on
 * how many warriors can be above the subject, and its best end the same for those below. A rival is
 * undecided while the confidence interval of its difference from the subject holds 0. Each end is
 * the tighter of two bounds:
 *
 * By counting. All the undecided may be on that side, and so may a few that sampling error has
 * decided wrongly.
 *
 * By pooling. It is unlikely that k warriors which each seem a little below the subject are all
 * above it. If even the likeliest k fail Stouffer's combined test, fewer than k are (a closed
 * testing procedure). This is the tighter bound near either end of a crowded field. */
#include "evolver/ranking/places.h"

#include <math.h>
#include <stdlib.h>

#include "evolver/evaluation/estimate.h"

/* Distances from the subject, in margins of the difference. */
static const double UNDECIDED = 1;
static const double LIKELY = 1.3; /* beyond UNDECIDED, since each test is a new chance of error */
static const double NEAR = 2;     /* five standard errors: nobody further off is misplaced */

/* The chance that a warrior level with the subject ends beyond UNDECIDED on a given side. A single
 * test would give 0.5%; this is doubled because the test is repeated as the sample grows. */
static const double MISPLACED_CHANCE = 0.01;

/* Scores closer than this differ only by rounding. */
static const double SAME_SCORE = 1e-9;

/* How another warrior stands to the subject. */
typedef struct {
    gboolean above;
    double distance;
    double shared; /* the subject's margin, in the same unit */
} Rival;

static gboolean ranks_above(const EvoScoreboard *board, guint warrior, guint other)
{
    const double lead = board->scores[warrior].score - board->scores[other].score;
    return fabs(lead) < SAME_SCORE ? warrior < other : lead > 0;
}

/* The rounds between the two count for one exactly as they count against the other. That adds to
 * the variance of their difference, by much only in a small field. */
static double margin_of_difference(const EvoScoreboard *board, guint warrior, guint other)
{
    const double one = board->scores[warrior].margin;
    const double two = board->scores[other].margin;
    return sqrt(one * one + two * two + 2 * one * two / MAX(board->size - 1, 1));
}

/* Infinite where the order is certain. No number of rounds would tell two copies apart. */
static double distance_between(const EvoScoreboard *board, guint warrior, guint other)
{
    const double margin = margin_of_difference(board, warrior, other);
    return margin == 0 || board->originals[warrior] == board->originals[other]
               ? INFINITY
               : fabs(board->scores[warrior].score - board->scores[other].score) / margin;
}

double evo_reversal_chance(const EvoScoreboard *board, guint warrior, guint other)
{
    const double distance = distance_between(board, warrior, other);
    return distance > NEAR ? 0 : erfc(distance * EVO_NORMAL_QUANTILE / G_SQRT2) / 2;
}

static guint count_within(const Rival *rivals, guint size, double distance)
{
    guint count = 0;
    for (guint i = 0; i < size; i++) {
        count += rivals[i].distance <= distance;
    }
    return count;
}

/* How many warriors may be misplaced on one side, when `undecided` are not placed at all. At worst
 * all of those are level with the subject, and the count has a negative binomial distribution. */
static guint most_misplaced(guint undecided)
{
    const double tail = (100 - EVO_CONFIDENCE_PERCENT) / 200.0;
    double log_chance = (undecided + 1) * log1p(-MISPLACED_CHANCE);
    double covered = exp(log_chance);
    guint count = 0;
    while (covered < 1 - tail) {
        count++;
        log_chance += log(MISPLACED_CHANCE * (undecided + count) / count);
        covered += exp(log_chance);
    }
    return count;
}

/* The most rivals that seem to be on the other side and may yet be on the side `above`. */
static guint bound_by_counting(const Rival *rivals, guint size, gboolean above)
{
    guint undecided = 0;
    guint near = 0;
    for (const Rival *rival = rivals; rival < rivals + size; rival++) {
        undecided += rival->above != above && rival->distance <= UNDECIDED;
        near += rival->above != above && rival->distance <= NEAR;
    }
    return MIN(undecided + most_misplaced(count_within(rivals, size, UNDECIDED)), near);
}

/* Likewise. The rivals are in order of distance. */
static guint bound_by_pooling(const Rival *rivals, guint size, gboolean above)
{
    double sum = 0;    /* of the distances towards that side */
    double own = 0;    /* of the squares of the rivals' errors, which are independent */
    double shared = 0; /* of the subject's error, which is the same in all */
    guint bound = 0;
    /* The likeliest come first: those that seem to be on that side, then the others by distance. */
    for (guint pass = 0; pass < 2; pass++) {
        for (const Rival *rival = rivals; rival < rivals + size; rival++) {
            const gboolean seems = rival->above == above;
            if (seems != (pass == 0) || rival->distance > (seems ? LIKELY : NEAR)) {
                continue;
            }
            sum += seems ? rival->distance : -rival->distance;
            own += 1 - rival->shared * rival->shared;
            shared += rival->shared;
            if (sum < -sqrt(own + shared * shared) && !seems) {
                return bound;
            }
            bound += !seems;
        }
    }
    return bound;
}

static int nearest_first(const void *left, const void *right)
{
    const double a = ((const Rival *)left)->distance;
    const double b = ((const Rival *)right)->distance;
    return (a > b) - (a < b);
}

static guint most_crossing(const Rival *rivals, guint size, gboolean above)
{
    const guint counted = bound_by_counting(rivals, size, above);
    const guint pooled = bound_by_pooling(rivals, size, above);
    return MIN(counted, pooled);
}

EvoPlace evo_place_of(const EvoScoreboard *board, guint subject)
{
    guint place = 1;
    guint near = 0;
    g_autofree Rival *rivals = g_new(Rival, board->size);
    for (guint i = 0; i < board->size; i++) {
        const gboolean above = ranks_above(board, i, subject);
        const double distance = distance_between(board, i, subject);
        place += above;
        if (distance <= NEAR) {
            const double margin = margin_of_difference(board, i, subject);
            rivals[near++] = (Rival){above, distance, board->scores[subject].margin / margin};
        }
    }
    qsort(rivals, near, sizeof *rivals, nearest_first);
    return (EvoPlace){place, place - most_crossing(rivals, near, FALSE),
                      place + most_crossing(rivals, near, TRUE)};
}

static int higher_first(gconstpointer left, gconstpointer right, gpointer board)
{
    const guint one = *(const guint *)left;
    const guint two = *(const guint *)right;
    return ranks_above(board, two, one) - ranks_above(board, one, two);
}

GArray *evo_order_of(const EvoScoreboard *board)
{
    GArray *order = g_array_sized_new(FALSE, FALSE, sizeof(guint), board->size);
    for (guint i = 0; i < board->size; i++) {
        g_array_append_val(order, i);
    }
    g_array_sort_with_data(order, higher_first, (gpointer)board);
    return order;
}
