#include "evolver/report/seed-summary.h"

#include "evolver/report/champion-entry.h"
#include "evolver/source/ancestor.h"

static EvoKinship kinship_of(const GPtrArray *ancestry)
{
    if (!evo_ancestry_is_seeded(ancestry)) {
        return EVO_KINSHIP_NONE;
    }
    const EvoIndividual *founder = ancestry->pdata[0];
    return mars_warrior_same_code(founder->warrior, evo_ancestry_heir(ancestry)->warrior)
               ? EVO_KINSHIP_SEED
               : EVO_KINSHIP_DESCENDANT;
}

EvoSeedSummary *evo_seed_summary_new(const EvoRunState *state, const EvoChampion *champion)
{
    static const char *const conclusions[] = {
        [EVO_KINSHIP_NONE] = ("The champion does not descend from a seed; 'export --seeded' writes "
                              "the best warrior that does."),
        [EVO_KINSHIP_SEED] = "The champion is a seed, unchanged.",
        [EVO_KINSHIP_DESCENDANT] = "The champion descends from a seed.",
    };
    const EvoSeedResult *result = state->seed_result;
    if (result == NULL) {
        return NULL;
    }
    const EvoProblem *problem = state->problem;
    const EvoEntry descendant = evo_entry_of_champion(&problem->rules, &result->descendant);
    const gboolean is_bred = kinship_of(result->descendant.ancestry) == EVO_KINSHIP_DESCENDANT;
    const EvoKinship kinship = kinship_of(champion->ancestry);
    const EvoSeedSummary summary = {
        .result = result,
        .seed = evo_seed_credit(problem->seeds->pdata[result->seed]),
        .descendant = is_bred ? evo_entry_name(&descendant) : NULL,
        .is_weighted = problem->weights->len > 0,
        .champion = kinship,
        .conclusion = conclusions[kinship],
    };
    return g_memdup2(&summary, sizeof summary);
}

void evo_seed_summary_free(EvoSeedSummary *summary)
{
    g_free(summary->seed);
    g_free(summary->descendant);
    g_free(summary);
}
