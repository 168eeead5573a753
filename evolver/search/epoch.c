#include "evolver/search/epoch.h"

#include <math.h>

enum {
    FIRST_LENGTHS = 3,      /* islands begin with 1, 2 and 4 times the shortest epoch */
    RANDOM_CODE_FACTOR = 8, /* random code has much further to climb than a design */
    LINEAGES_PER_MIGRANT = 3,
    LONGEST_FACTOR = 1024,
    LEAST_DEPTH = 500,
    PANELS_IN_EPOCH = 100, /* the last panels hold this fraction of the epoch's rounds */
    MOST_DEPTH = 200000,
};

/* Points of progress. */
static const double THINNING_BEGINS = 0.08;
static const double THINNING_ENDS = 0.45;
static const double SLOW_THINNING_ENDS = 0.7; /* molten code shows its worth late */
static const double REHEATING_BEGINS = 0.25;
static const double REFINING_BEGINS = 0.45; /* earlier finds would melt at the full heat */
static const double JUDGED_FROM = 0.4;
static const double STAGNANT_SPAN = 0.35;

/* Noise well below the temperature decides nothing, so a panel holds no more than (this / T)^2
 * bouts. */
static const double DEPTH_AT_ONE_DEGREE = 100;

/* An island can still gain about this many points, and this many for each degree: more where
 * warriors are short, since those are annealed at the full heat. */
static const double HOPE = 4;
static const double HOPE_PER_DEGREE = 6;
static const double HOPE_PER_FELT_DEGREE = 12;

static double geometric(double from, double to, double share)
{
    return from * pow(to / from, CLAMP(share, 0, 1));
}

/* Gains add up along one line, so the work is spread only where lineages begin differently. */
static guint starters_for(const EvoProblem *problem, EvoOrigin origin, guint size)
{
    uint64_t wanted = size;
    if (problem->tuning) {
        wanted = 1;
    } else if (origin == EVO_ORIGIN_SEEDS) {
        wanted = problem->seeds->len;
    } else if (origin == EVO_ORIGIN_ELITES) {
        wanted = size / LINEAGES_PER_MIGRANT;
    }
    return MIN(MAX(wanted, problem->settings.finalists), size);
}

static double length_for(const EvoEpoch *epoch, const EvoProblem *problem, guint island,
                         double least, EvoRng *rng)
{
    /* Which peak a short warrior reaches is mostly luck, so many tries beat a few slow ones. */
    if (evo_problem_is_small(problem)) {
        return least * cbrt(1 + (double)epoch->earlier / least) * (0.5 + 0.5 * evo_rng_unit(rng));
    }
    return epoch->number == 0 ? least * (1U << (island / 2 + island) % FIRST_LENGTHS)
                              : (double)epoch->earlier * (0.3 + 0.4 * evo_rng_unit(rng));
}

void evo_epoch_advance(EvoEpoch *epoch, const EvoProblem *problem, guint island, EvoOrigin origin,
                       gboolean reheat, EvoRng *rng)
{
    const double shortest = 1000.0 * (double)problem->settings.epoch * epoch->size;
    const double least = shortest * (origin == EVO_ORIGIN_RANDOM ? RANDOM_CODE_FACTOR : 1);
    epoch->earlier += epoch->played;
    const double length = length_for(epoch, problem, island, least, rng);
    epoch->number++;
    epoch->length = (uint64_t)MIN(CLAMP(length, least, shortest * LONGEST_FACTOR), 1e18);
    epoch->played = 0;
    epoch->origin = origin;
    epoch->starters = reheat && origin == EVO_ORIGIN_ELITES
                          ? epoch->size
                          : starters_for(problem, origin, epoch->size);
    epoch->start = 0;
    if (origin == EVO_ORIGIN_ELITES) {
        epoch->start = reheat ? REHEATING_BEGINS * evo_rng_unit(rng) : REFINING_BEGINS;
    }
    epoch->record = 0;
    epoch->record_at = evo_epoch_progress(epoch);
}

double evo_epoch_progress(const EvoEpoch *epoch)
{
    return epoch->start +
           (1 - epoch->start) * MIN((double)epoch->played / (double)epoch->length, 1);
}

double evo_epoch_temperature(const EvoEpoch *epoch, const EvoSearchSettings *settings)
{
    return geometric(settings->hot, settings->cold, evo_epoch_progress(epoch));
}

uint64_t evo_epoch_depth(const EvoEpoch *epoch, const EvoProblem *problem)
{
    const double last = CLAMP((double)epoch->length / PANELS_IN_EPOCH, LEAST_DEPTH, MOST_DEPTH);
    /* Nearly all children of a strong warrior are worse, so on a shallow panel most of its winners
     * would be too. */
    const gboolean starts_strong =
        epoch->origin == EVO_ORIGIN_SEEDS || epoch->origin == EVO_ORIGIN_ELITES;
    const double affordable =
        starts_strong ? last : geometric(LEAST_DEPTH, last, sqrt(evo_epoch_progress(epoch)));
    const double temperature = evo_epoch_temperature(epoch, &problem->settings) *
                               evo_temperature_factor(problem->rules.max_length);
    return (uint64_t)CLAMP(pow(DEPTH_AT_ONE_DEGREE / temperature, 2), LEAST_DEPTH, affordable);
}

guint evo_epoch_survivors(const EvoEpoch *epoch, const EvoSearchSettings *settings)
{
    const gboolean is_molten =
        epoch->origin == EVO_ORIGIN_RANDOM ||
        (epoch->origin == EVO_ORIGIN_ELITES && epoch->start < REFINING_BEGINS);
    const double end = is_molten ? SLOW_THINNING_ENDS : THINNING_ENDS;
    const double share =
        ((double)epoch->played / (double)epoch->length - THINNING_BEGINS) / (end - THINNING_BEGINS);
    return (guint)lround(geometric((double)epoch->starters,
                                   (double)MIN(settings->finalists, epoch->starters), share));
}

gboolean evo_epoch_review(EvoEpoch *epoch, const EvoProblem *problem, double best, double champion)
{
    const double progress = evo_epoch_progress(epoch);
    /* A record from before the melting says nothing of how the epoch goes. */
    if (best > epoch->record || progress < JUDGED_FROM) {
        epoch->record = best;
        epoch->record_at = progress;
    }
    if (epoch->played >= epoch->length) {
        return TRUE;
    }
    if (problem->settings.no_restarts || progress < JUDGED_FROM) {
        return FALSE;
    }
    const double per_degree =
        HOPE_PER_DEGREE + HOPE_PER_FELT_DEGREE * evo_temperature_factor(problem->rules.max_length);
    const double hope = HOPE + per_degree * evo_epoch_temperature(epoch, &problem->settings);
    return progress - MAX(epoch->record_at, JUDGED_FROM) > STAGNANT_SPAN ||
           epoch->record + hope * evo_problem_point(problem) < champion;
}
