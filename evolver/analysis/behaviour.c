#include "evolver/analysis/behaviour.h"

#include <math.h>

EvoBehaviour evo_behaviour_from_census(const MarsCensus *census, uint32_t core_size)
{
    EvoBehaviour behaviour;
    for (guint sample = 0; sample < MARS_CENSUS_SAMPLES; sample++) {
        const uint32_t *counts = census->counts[sample];
        const uint64_t gaps =
            (uint64_t)counts[MARS_CENSUS_GAPS_HIGH] << 32 | counts[MARS_CENSUS_GAPS];
        for (guint i = 0; i < EVO_TRAIT_COUNT; i++) {
            behaviour.traits[sample * EVO_TRAIT_COUNT + i] =
                (float)log1p(i == MARS_CENSUS_GAPS ? (double)gaps / core_size : counts[i]);
        }
    }
    return behaviour;
}

EvoBehaviour evo_behaviour_of(const MarsRules *rules, const MarsWarrior *warrior, uint32_t cycles)
{
    MarsRules brief = *rules;
    brief.max_cycles = CLAMP(cycles, 1, rules->max_cycles);
    g_autoptr(MarsProgram) program = mars_program_new(rules, warrior);
    MarsCensus census;
    mars_census_take(&brief, program, &census);
    return evo_behaviour_from_census(&census, rules->core_size);
}
