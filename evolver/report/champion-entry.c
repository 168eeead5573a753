#include "evolver/report/champion-entry.h"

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
    const EvoIndividual *heir = evo_ancestry_heir(ancestry);
    return (EvoEntry){
        .rules = &problem->rules,
        .warrior = heir->warrior,
        .recipe = heir->recipe,
        .credits = heir->credits,
        .origins = {.blueprints = problem->blueprints,
                    .tuning = problem->tuning,
                    .seeds = problem->seeds,
                    .seed_texts = problem->seed_texts},
        .old_recipe = latest_recipe(ancestry),
        .generation = heir->generation,
        .task = problem->task,
    };
}

EvoEntry evo_entry_of_champion(const EvoProblem *problem, const EvoChampion *champion)
{
    EvoEntry entry = evo_entry_of_heir(problem, champion->ancestry);
    entry.score = champion->score;
    entry.opponents = champion->tallies->len;
    entry.holdout = champion->holdout;
    entry.holdout_opponents =
        champion->holdout_tallies != NULL ? champion->holdout_tallies->len : 0;
    return entry;
}

EvoEntry evo_entry_to_send(const EvoProblem *problem, const EvoArchivedChampion *found)
{
    EvoEntry entry = evo_entry_of_champion(problem, &found->champion);
    entry.is_weighted = evo_weights_data(found->weights) != NULL;
    /* The built-in opponents come from the same blueprints as the champion. */
    entry.origins.hill = problem->has_built_in_hill ? NULL : found->hill;
    return entry;
}
