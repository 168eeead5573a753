#include "evolver/evaluation/alone.h"

static gboolean needs_matches(G_GNUC_UNUSED const EvoObjective *objective,
                              G_GNUC_UNUSED const EvoFighter *fighter, G_GNUC_UNUSED guint opponent)
{
    return FALSE;
}

static uint32_t distinct_rounds(G_GNUC_UNUSED const MarsRules *rules)
{
    return 1;
}

static void play(const EvoObjective *objective, G_GNUC_UNUSED MarsSimulator *simulator,
                 EvoBout *bouts, guint count, const atomic_bool *stop)
{
    const MarsRules *rules = &objective->rules;
    for (EvoBout *bout = bouts; bout < bouts + count && !atomic_load(stop); bout++) {
        const uint32_t cycles = evo_behaviour_watch(rules, bout->fighter->warrior, bout->behaviour);
        evo_bout_count_round(bout, rules, &objective->points,
                             evo_behaviour_survives(bout->behaviour), cycles);
    }
}

const EvoObjectiveKind evo_alone = {needs_matches, distinct_rounds, play};
