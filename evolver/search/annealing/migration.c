#include "evolver/search/annealing/migration.h"

#include "evolver/base/alleles.h"
#include "evolver/search/elites.h"

gboolean evo_migration_keeps_seeds(const EvoProblem *problem, guint island)
{
    /* Counted from the last island, since no earlier one is larger. */
    const uint64_t count = MIN(problem->parameters.islands, problem->parameters.population);
    return problem->seeds->len > 0 && (count - 1 - island) % 2 == 0;
}

EvoOrigin evo_migration_next_origin(const EvoSearchContext *context, const EvoEpoch *epoch,
                                    guint island, EvoRng *rng)
{
    const EvoProblem *problem = context->problem;
    const gboolean has_blueprints = !evo_library_is_empty(context->library);
    /* A fresh start would only repeat a tuning's first steps. */
    const double migration = problem->tuning ? 1 : problem->parameters.migration;
    const gboolean keeps_seeds = evo_migration_keeps_seeds(problem, island);
    const gboolean has_migrants =
        keeps_seeds ? context->descendant != NULL : context->elites->len > 0;
    if (has_migrants && evo_rng_chance(rng, migration)) {
        return EVO_ORIGIN_ELITES;
    }
    if (problem->tuning || keeps_seeds) {
        return EVO_ORIGIN_SEEDS;
    }
    if (problem->parameters.from_scratch) {
        return EVO_ORIGIN_RANDOM;
    }
    const gboolean is_even = (island + epoch->number) % 2 == 0;
    if (problem->seeds->len > 0 && !has_blueprints) {
        return EVO_ORIGIN_SEEDS;
    }
    if (!has_blueprints || (is_even && evo_problem_is_small(problem))) {
        return EVO_ORIGIN_RANDOM;
    }
    return EVO_ORIGIN_BLUEPRINTS;
}

static GPtrArray *with_new_constants(const GPtrArray *ancestry, const EvoSearchContext *context,
                                     EvoRng *rng)
{
    const EvoIndividual *model = evo_ancestry_heir(ancestry);
    g_autoptr(MarsWarrior) warrior =
        evo_random_recast(&context->problem->rules, model->warrior, rng);
    g_autoptr(EvoIndividual) heir = evo_individual_new(warrior);
    evo_names_merge(&heir->credits, model->credits);
    evo_names_add(&heir->changes, "new constants");
    heir->generation = context->generation;
    heir->steps = 1;
    return evo_ancestry_extend(ancestry, heir);
}

GPtrArray *evo_migration_begin_epoch(const EvoSearchContext *context, EvoEpoch *epoch, guint island,
                                     EvoOrigin origin, gboolean is_refined, EvoRng *rng)
{
    const EvoProblem *problem = context->problem;
    const EvoParameters *parameters = &problem->parameters;
    /* A second cool epoch on one champion would only find the same peak. Long warriors are not
     * reheated: they get so little of the temperature that they would not leave it either. Nor is
     * an island that may start afresh, which finds other peaks sooner that way. */
    const gboolean is_bound = problem->tuning || evo_migration_keeps_seeds(problem, island);
    const gboolean reheats = origin == EVO_ORIGIN_ELITES && is_refined && is_bound &&
                             problem->rules.max_length <= parameters->reheating_length;
    /* A short program has many peaks, and heat alone mostly leads back to the one it left. With new
     * constants it climbs as random code does, but in a family that is known to be strong. */
    const gboolean redraws = reheats && evo_problem_is_small(problem);
    evo_epoch_advance(epoch, problem, island, redraws ? EVO_ORIGIN_RANDOM : origin, reheats, rng);
    GPtrArray *migrants = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    if (origin != EVO_ORIGIN_ELITES) {
        return migrants;
    }
    /* Without the champion, the island may bring a second family up to it. */
    const gboolean takes_champion = evo_rng_chance(rng, parameters->champion_epoch_chance);
    for (guint i = 0; i < epoch->starters; i++) {
        GPtrArray *migrant =
            takes_champion && (i == 0 || evo_rng_chance(rng, parameters->champion_migrant_chance))
                ? context->champion
                : evo_elites_pick(context->elites, parameters, rng);
        if (evo_migration_keeps_seeds(problem, island) && !evo_ancestry_is_seeded(migrant)) {
            migrant = context->descendant;
        }
        g_ptr_array_add(migrants, redraws ? with_new_constants(migrant, context, rng)
                                          : g_ptr_array_ref(migrant));
    }
    return migrants;
}
