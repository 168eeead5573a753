#include "evolver/report/champion-entry.h"

static EvoOrigins origins_of(const EvoProblem *problem)
{
    return (EvoOrigins){.blueprints = problem->blueprints,
                        .tuning = problem->tuning,
                        .seeds = problem->seeds,
                        .seed_texts = problem->seed_texts};
}

static EvoEntry bare_entry(const MarsRules *rules, const EvoIndividual *individual)
{
    return (EvoEntry){
        .rules = rules,
        .warrior = individual->warrior,
        .recipe = individual->recipe,
        .credits = individual->credits,
        .generation = individual->generation,
    };
}

static const char *latest_recipe(const GPtrArray *ancestry)
{
    const char *recipe = NULL;
    for (guint i = ancestry->len; i-- > 0 && recipe == NULL;) {
        recipe = ((const EvoIndividual *)ancestry->pdata[i])->recipe;
    }
    return recipe;
}

EvoEntry evo_entry_of_heir(const EvoProblem *problem, const GPtrArray *ancestry)
{
    EvoEntry entry = bare_entry(&problem->rules, evo_ancestry_heir(ancestry));
    entry.origins = origins_of(problem);
    entry.task = problem->task;
    entry.old_recipe = latest_recipe(ancestry);
    return entry;
}

EvoEntry evo_entry_of_champion(const MarsRules *rules, const EvoChampion *champion)
{
    EvoEntry entry = bare_entry(rules, evo_ancestry_heir(champion->ancestry));
    entry.score = champion->score;
    entry.opponents = champion->tallies->len;
    entry.holdout = champion->holdout;
    entry.holdout_opponents =
        champion->holdout_tallies != NULL ? champion->holdout_tallies->len : 0;
    return entry;
}

EvoEntry evo_entry_to_send(const EvoProblem *problem, const EvoArchivedChampion *found)
{
    const EvoChampion *champion = &found->champion;
    EvoEntry entry = evo_entry_of_champion(&problem->rules, champion);
    entry.is_weighted = evo_weights_data(found->weights) != NULL;
    entry.origins = origins_of(problem);
    entry.task = problem->task;
    entry.old_recipe = latest_recipe(champion->ancestry);
    return entry;
}
