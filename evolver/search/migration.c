/* Where an island's next epoch starts: from something new, or from the other islands' finds. */
#include "evolver/search/state.h"

/* Up to this length, random code does as well as a design. */
enum { RANDOM_CODE_LENGTH = 5 };

static const double CHAMPION_CHANCE = 0.4;

EvoOrigin evo_search_next_origin(const EvoSearch *search, guint island, EvoRng *rng)
{
    const EvoProblem *problem = search->problem;
    if (search->elites->len > 0 && evo_rng_chance(rng, problem->settings.migration)) {
        return EVO_ORIGIN_ELITES;
    }
    if (problem->tuning) {
        return EVO_ORIGIN_BLUEPRINTS;
    }
    if (problem->settings.from_scratch) {
        return EVO_ORIGIN_RANDOM;
    }
    const EvoIsland *settled = search->islands->pdata[island];
    const gboolean is_even = (island + settled->epoch.number) % 2 == 0;
    if (problem->seeds->len > 0 && (is_even || !search->has_blueprints)) {
        return EVO_ORIGIN_SEEDS;
    }
    if (!search->has_blueprints || (is_even && problem->rules.max_length <= RANDOM_CODE_LENGTH)) {
        return EVO_ORIGIN_RANDOM;
    }
    return EVO_ORIGIN_BLUEPRINTS;
}

void evo_search_resettle(EvoSearch *search, guint island, EvoOrigin origin, EvoRng *rng)
{
    EvoIsland *settled = search->islands->pdata[island];
    evo_epoch_advance(&settled->epoch, search->problem, island, origin, rng);
    g_autoptr(GPtrArray) migrants = g_ptr_array_new();
    if (origin == EVO_ORIGIN_ELITES) {
        const guint count = evo_epoch_survivors(&settled->epoch, &search->problem->settings);
        /* Without the champion, the island may bring a second family up to it. */
        const gboolean takes_champion = evo_rng_chance(rng, 2 * CHAMPION_CHANCE);
        for (guint i = 0; i < count; i++) {
            g_ptr_array_add(migrants,
                            takes_champion && (i == 0 || evo_rng_chance(rng, CHAMPION_CHANCE))
                                ? search->judge->champion->ancestry
                                : evo_elites_pick(search->elites, rng));
        }
    }
    evo_island_settle(settled, migrants, search->rivals);
}
