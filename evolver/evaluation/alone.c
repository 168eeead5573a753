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

void evo_alone_record(const EvoObjective *objective, EvoBout *bout, const MarsCensus *census,
                      uint32_t cycles)
{
    *bout->behaviour = evo_behaviour_from_census(census, objective->rules.core_size);
    evo_bout_count_round(bout, &objective->rules, &objective->points,
                         evo_behaviour_survives(bout->behaviour), cycles);
}

static void play(const EvoObjective *objective, G_GNUC_UNUSED MarsSimulator *simulator,
                 EvoBout *bouts, guint count, const atomic_bool *stop)
{
    for (EvoBout *bout = bouts; bout < bouts + count && !atomic_load(stop); bout++) {
        MarsCensus census;
        const uint32_t cycles =
            mars_census_take(&objective->rules, bout->fighter->program, &census);
        evo_alone_record(objective, bout, &census, cycles);
    }
}

const EvoObjectiveKind evo_alone = {needs_matches, distinct_rounds, play};
