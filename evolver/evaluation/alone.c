#include "evolver/evaluation/alone.h"

void evo_alone_record(const EvoObjective *objective, EvoBout *bout, const MarsCensus *census,
                      uint32_t cycles)
{
    *bout->behaviour = evo_behaviour_from_census(census, objective->rules.core_size);
    evo_bout_count_round(bout, &objective->rules, &objective->points,
                         evo_behaviour_survives(bout->behaviour), cycles);
}

void evo_alone_play(const EvoObjective *objective, EvoBout *bout)
{
    MarsCensus census;
    const uint32_t cycles = mars_census_take(&objective->rules, bout->fighter->program, &census);
    evo_alone_record(objective, bout, &census, cycles);
}
