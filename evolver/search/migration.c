/* Where an island's next epoch starts: from something new, or from the other islands' finds. */
#include "evolver/genetics/alleles.h"
#include "evolver/search/state.h"

/* Longer warriors are too cold at any temperature to leave a peak. */
enum { MELTING_LENGTH = 20 };

static const double CHAMPION_CHANCE = 0.4;

EvoOrigin evo_search_next_origin(const EvoSearch *search, guint island, EvoRng *rng)
{
    const EvoProblem *problem = search->problem;
    /* A fresh start would only repeat a tuning's first steps. */
    const double migration = problem->tuning ? 1 : problem->settings.migration;
    if (search->elites->len > 0 && evo_rng_chance(rng, migration)) {
        return EVO_ORIGIN_ELITES;
    }
    if (problem->tuning) {
        return EVO_ORIGIN_SEEDS;
    }
    if (problem->settings.from_scratch) {
        return EVO_ORIGIN_RANDOM;
    }
    const EvoIsland *settled = search->islands->pdata[island];
    const gboolean is_even = (island + settled->epoch.number) % 2 == 0;
    if (problem->seeds->len > 0 && (is_even || !search->has_blueprints)) {
        return EVO_ORIGIN_SEEDS;
    }
    if (!search->has_blueprints || (is_even && evo_problem_is_small(problem))) {
        return EVO_ORIGIN_RANDOM;
    }
    return EVO_ORIGIN_BLUEPRINTS;
}

static GPtrArray *recast(const GPtrArray *ancestry, const EvoSearch *search, EvoRng *rng)
{
    const EvoIndividual *model = evo_ancestry_heir(ancestry);
    g_autoptr(MarsWarrior) warrior =
        evo_random_recast(&search->problem->rules, model->warrior, rng);
    g_autoptr(EvoIndividual) heir = evo_individual_new(warrior);
    evo_names_merge(&heir->credits, model->credits);
    evo_names_add(&heir->changes, "new constants");
    heir->generation = search->figures.generation;
    heir->steps = 1;
    return evo_ancestry_extend(ancestry, heir);
}

void evo_search_resettle(EvoSearch *search, guint island, EvoOrigin origin, EvoRng *rng)
{
    EvoIsland *settled = search->islands->pdata[island];
    /* If a cool epoch is already at work on this champion, or has failed, another would only find
     * the same peak. */
    const gboolean reheat = origin == EVO_ORIGIN_ELITES && search->judge->books.refinements++ > 0 &&
                            search->problem->rules.max_length <= MELTING_LENGTH;
    /* A short program has many peaks, and heat alone mostly leads back to the one it left. With new
     * constants it climbs as random code does, but in a family that is known to be strong. */
    const gboolean recasts = reheat && evo_problem_is_small(search->problem);
    evo_epoch_advance(&settled->epoch, search->problem, island,
                      recasts ? EVO_ORIGIN_RANDOM : origin, reheat, rng);
    g_autoptr(GPtrArray) migrants =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    if (origin == EVO_ORIGIN_ELITES) {
        /* Without the champion, the island may bring a second family up to it. */
        const gboolean takes_champion = evo_rng_chance(rng, 2 * CHAMPION_CHANCE);
        for (guint i = 0; i < settled->epoch.starters; i++) {
            GPtrArray *migrant = takes_champion && (i == 0 || evo_rng_chance(rng, CHAMPION_CHANCE))
                                     ? search->judge->champion->ancestry
                                     : evo_elites_pick(search->elites, rng);
            g_ptr_array_add(migrants,
                            recasts ? recast(migrant, search, rng) : g_ptr_array_ref(migrant));
        }
    }
    evo_island_settle(settled, migrants, search->rivals);
}

GPtrArray *evo_search_neighbours(const EvoSearch *search, EvoRng *rng)
{
    GPtrArray *neighbours = evo_individual_array_new();
    if (search->elites->len == 0 || search->problem->settings.migration == 0) {
        return neighbours;
    }
    for (guint i = 0; i < search->islands->len; i++) {
        const EvoIsland *island = search->islands->pdata[i];
        const EvoIndividual *best = ((const EvoMember *)island->members->pdata[0])->lineage->parent;
        if (best != NULL) {
            g_ptr_array_add(neighbours, evo_individual_ref(best));
        }
    }
    g_ptr_array_add(neighbours,
                    evo_individual_ref(evo_ancestry_heir(evo_elites_pick(search->elites, rng))));
    return neighbours;
}
