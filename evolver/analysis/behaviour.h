/* A numeric description of what a warrior does when it has the core to itself. It costs about one
 * round, and a surrogate model predicts a child's score from it. */
#pragma once

#include "mars/engine/census.h"
#include "mars/rules.h"
#include "mars/warrior.h"

/* A trait is the logarithm of a count in a sample of the census. The two words of the gaps make one
 * trait: the length of the unwritten stretch around an average cell. */
enum {
    EVO_TRAIT_COUNT = MARS_CENSUS_GAPS_HIGH,
    EVO_BEHAVIOUR_SIZE = MARS_CENSUS_SAMPLES * EVO_TRAIT_COUNT
};

typedef struct {
    float traits[EVO_BEHAVIOUR_SIZE]; /* sample after sample; all 0 once the warrior has died */
} EvoBehaviour;

/* Takes the last sample after `cycles`, or at the end of the round if that comes first. */
EvoBehaviour evo_behaviour_of(const MarsRules *rules, const MarsWarrior *warrior, uint32_t cycles);

EvoBehaviour evo_behaviour_from_census(const MarsCensus *census, uint32_t core_size);

/* Whether the warrior was still alive at the last sample. */
static inline gboolean evo_behaviour_survives(const EvoBehaviour *behaviour)
{
    return behaviour->traits[EVO_BEHAVIOUR_SIZE - EVO_TRAIT_COUNT + MARS_CENSUS_PROCESSES] > 0;
}
