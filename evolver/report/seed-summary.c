#include "evolver/report/seed-summary.h"

#include "evolver/base/format.h"
#include "evolver/report/champion-entry.h"
#include "evolver/rewrite/ancestor.h"

static EvoKinship kinship_of(const EvoProblem *problem, const EvoChampion *champion)
{
    const EvoEntry entry = evo_entry_of_champion(problem, champion);
    for (guint i = 0; i < problem->seeds->len; i++) {
        if (mars_warrior_same_code(problem->seeds->pdata[i], entry.warrior)) {
            return EVO_KINSHIP_SEED;
        }
    }
    g_auto(GStrv) givers = evo_entry_credits(&entry);
    return *givers != NULL ? EVO_KINSHIP_DESCENDANT : EVO_KINSHIP_NONE;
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
    const EvoEntry descendant = evo_entry_of_champion(problem, &result->descendant);
    const gboolean is_bred = kinship_of(problem, &result->descendant) != EVO_KINSHIP_SEED;
    const EvoKinship kinship = kinship_of(problem, champion);
    const gboolean is_estranged =
        kinship == EVO_KINSHIP_NONE && evo_ancestry_is_seeded(champion->ancestry);
    EvoSeedSummary summary = {
        .result = result,
        .seed = evo_seed_credit(problem->seeds->pdata[result->seed]),
        .descendant = is_bred ? evo_entry_name(&descendant) : NULL,
        .is_weighted = problem->weights->len > 0,
        .champion = kinship,
        .conclusion = is_estranged
                          ? "The champion was bred from a seed, but has kept no code of it."
                          : conclusions[kinship],
    };
    const char *weighted = summary.is_weighted ? " weighted" : "";
    summary.seed_line = g_strdup_printf("%s%s, %s", evo_format_score(&result->seed_score).text,
                                        weighted, summary.seed);
    summary.descendant_line =
        is_bred ? g_strdup_printf("%s%s, %s", evo_format_score(&descendant.score).text, weighted,
                                  summary.descendant)
                : g_strdup("none has beaten the seeds yet");
    return g_memdup2(&summary, sizeof summary);
}

void evo_seed_summary_free(EvoSeedSummary *summary)
{
    g_free(summary->seed);
    g_free(summary->descendant);
    g_free(summary->seed_line);
    g_free(summary->descendant_line);
    g_free(summary);
}
