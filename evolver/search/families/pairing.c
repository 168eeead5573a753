#include "evolver/search/families/pairing.h"

#include <math.h>

/* Imagined bouts of the usual spread, so that a few equal results do not look certain. */
enum { PRIOR_BOUTS = 4 };

EvoPairedScore evo_paired_score(const EvoParameters *parameters, const EvoBelief *child,
                                const EvoBelief *parent)
{
    const guint count =
        parent != NULL ? MIN(child->first_scores->len, parent->first_scores->len) : 0;
    EvoPairedScore paired = {.bouts = count, .is_neutral = count > 0};
    if (count == 0) {
        return paired;
    }
    const float *own = (const float *)child->first_scores->data;
    const float *other = (const float *)parent->first_scores->data;
    double own_mean = 0;
    double other_mean = 0;
    for (guint i = 0; i < count; i++) {
        own_mean += own[i] / (double)count;
        other_mean += other[i] / (double)count;
        paired.is_neutral &= own[i] == other[i];
    }
    double own_squares = 0;
    double other_squares = 0;
    double products = 0;
    for (guint i = 0; i < count; i++) {
        own_squares += (own[i] - own_mean) * (own[i] - own_mean);
        other_squares += (other[i] - other_mean) * (other[i] - other_mean);
        products += (own[i] - own_mean) * (other[i] - other_mean);
    }
    const double slope = other_squares > 0 ? fmin(fmax(products / other_squares, 0), 1) : 0;
    const double rest = own_squares - 2 * slope * products + slope * slope * other_squares;
    const double usual =
        evo_bouts_variance(parameters, (double)child->bouts / (double)child->series_bouts);
    paired.shared = slope;
    paired.score = own_mean - slope * (other_mean - parent->mean);
    paired.variance = (fmax(rest, 0) + PRIOR_BOUTS * usual) / (count + PRIOR_BOUTS) / count;
    return paired;
}
