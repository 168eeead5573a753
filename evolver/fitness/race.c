#include "evolver/fitness/race.h"

#include <math.h>

#include "evolver/fitness/arena.h"

enum { FIRST_REVIEW = 32, NEUTRAL_BOUTS = 250 };

/* Standard errors: of doubt in a child's favour while it races, and against it at the end, since
 * the best of many children on one panel is mostly the luckiest. */
static const double PATIENCE = 1.2;
static const double SCEPTICISM = 0.8;

EvoRace evo_race_new(const EvoPanel *panel, uint32_t first, double bar)
{
    return (EvoRace){.bar = bar, .first = first, .review = MIN(FIRST_REVIEW, panel->size)};
}

void evo_race_record(EvoRace *race, const uint8_t *child, const uint8_t *parent, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const int64_t difference = child[i] - parent[i];
        race->sum += difference;
        race->squares += difference * difference;
    }
    race->played += count;
}

static double mean(const EvoRace *race)
{
    return (double)race->sum / race->played;
}

/* One imagined upset keeps a few equal results from looking certain. */
static double variance(const EvoRace *race)
{
    const double squares = (double)race->squares + EVO_TOP_MARK * EVO_TOP_MARK / 2.0;
    return squares / race->played - mean(race) * mean(race);
}

/* The standard error of the whole panel's mean, as an estimate over all positions. */
static double panel_luck(const EvoRace *race, const EvoPanel *panel)
{
    return sqrt(variance(race) / panel->size * (1 - panel->sampled));
}

EvoVerdict evo_race_review(EvoRace *race, const EvoPanel *panel)
{
    if (race->played < race->review) {
        return EVO_RACE_ON;
    }
    const double unplayed = 1 - (double)race->played / panel->size;
    const double doubt = sqrt(variance(race) / race->played * unplayed);
    if (race->squares == 0 && race->played >= MIN(NEUTRAL_BOUTS, panel->size)) {
        return EVO_RACE_NEUTRAL;
    }
    if (mean(race) + PATIENCE * doubt < race->bar + SCEPTICISM * panel_luck(race, panel)) {
        return EVO_RACE_LOST;
    }
    if (race->played == panel->size) {
        return EVO_RACE_WON;
    }
    race->review = MIN(race->played + MAX(race->played / 3, FIRST_REVIEW), panel->size);
    return EVO_RACE_ON;
}

double evo_race_lead(const EvoRace *race, const EvoPanel *panel)
{
    return mean(race) - 1.5 * panel_luck(race, panel);
}
