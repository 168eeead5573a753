#include "evolver/fitness/race.h"

#include <math.h>

#include "evolver/fitness/arena.h"

enum { FIRST_STAGE = 24, NEUTRAL_BOUTS = 150 };

/* Standard errors: of doubt in a child's favour while it races, and against it at the end, since
 * the best of many children on one panel is mostly the luckiest. */
static const double PATIENCE = 0.5;
static const double SCEPTICISM = 1.0;
static const double WINNERS_LUCK = 1.5;

/* One imagined upset keeps a few equal results from looking certain. */
static const double UPSET = EVO_TOP_MARK * EVO_TOP_MARK / 3.0;

/* Means, variances and the covariance of both warriors' marks on the bouts played. */
typedef struct {
    double child;
    double parent;
    double child_variance;
    double parent_variance;
    double covariance;
    gboolean alike;
} Moments;

static Moments moments_of(const EvoRace *race, const EvoPanel *panel)
{
    uint64_t child = 0;
    uint64_t parent = 0;
    uint64_t child_squares = 0;
    uint64_t parent_squares = 0;
    uint64_t products = 0;
    uint32_t bout = race->first;
    for (uint32_t i = 0; i < race->played; i++) {
        const uint64_t own = race->marks[i];
        const uint64_t other = panel->marks[bout];
        bout = bout + 1 < panel->size ? bout + 1 : 0;
        child += own;
        parent += other;
        child_squares += own * own;
        parent_squares += other * other;
        products += own * other;
    }
    const double count = race->played;
    Moments moments = {.child = (double)child / count, .parent = (double)parent / count};
    moments.child_variance = (double)child_squares / count - moments.child * moments.child;
    moments.parent_variance = (double)parent_squares / count - moments.parent * moments.parent;
    moments.covariance = (double)products / count - moments.child * moments.parent;
    moments.alike = child_squares + parent_squares == 2 * products;
    return moments;
}

/* Of the child's mark less `weight` times the parent's. */
static double variance(const Moments *moments, double weight, uint32_t played)
{
    return moments->child_variance - 2 * weight * moments->covariance +
           weight * weight * moments->parent_variance + UPSET / played;
}

uint32_t evo_race_stage(uint32_t played, uint32_t panel_size)
{
    return MIN(MAX(played / 2, FIRST_STAGE), panel_size - played);
}

EvoVerdict evo_race_review(const EvoRace *race, const EvoPanel *panel, double *lead)
{
    const Moments moments = moments_of(race, panel);
    if (moments.alike && race->played >= MIN(NEUTRAL_BOUTS, panel->size)) {
        return EVO_RACE_NEUTRAL;
    }
    /* The parent's luck on these bouts says as much about the child's as the two are alike. For a
     * child that plays quite differently, the plain difference would double the noise. */
    const double likeness =
        moments.parent_variance > 0 ? CLAMP(moments.covariance / moments.parent_variance, 0, 1) : 1;
    const double ahead = moments.child - likeness * (moments.parent - panel->mean) - panel->mean;
    const double unplayed = 1 - (double)race->played / panel->size;
    const double doubt = sqrt(variance(&moments, likeness, race->played) / race->played * unplayed);
    const double luck =
        sqrt(variance(&moments, 1, race->played) / panel->size * (1 - panel->sampled));
    if (ahead + PATIENCE * doubt < race->bar + SCEPTICISM * luck) {
        return EVO_RACE_LOST;
    }
    *lead = ahead - WINNERS_LUCK * luck;
    return race->played == panel->size ? EVO_RACE_WON : EVO_RACE_ON;
}
