/* A numeric description of what a warrior does when it has the core to itself. It costs about one
 * round, and a surrogate model predicts a child's score from it. */
#pragma once

#include "mars/engine/census.h"
#include "mars/rules.h"
#include "mars/warrior.h"

/* Each is the logarithm of a count, taken from the start of the round. */
typedef enum {
    EVO_TRAIT_PROCESSES, /* alive at that moment */
    EVO_TRAIT_DATS_EXECUTED,
    EVO_TRAIT_SPLS_EXECUTED,
    EVO_TRAIT_MOVS_EXECUTED,
    EVO_TRAIT_CELLS_EXECUTED,
    EVO_TRAIT_CELLS_WRITTEN,
    EVO_TRAIT_CELLS_READ,
    EVO_TRAIT_GAP,         /* the length of the unwritten stretch around an average cell */
    EVO_TRAIT_SELF_HITS,   /* executions of a cell whose opcode has changed since the last one */
    EVO_TRAIT_BOMBS_LYING, /* written cells that hold a DAT at that moment */
    EVO_TRAIT_COUNT
} EvoTrait;

/* The traits are sampled this many times, each four times as late as the one before. */
enum { EVO_BEHAVIOUR_SAMPLES = 4, EVO_BEHAVIOUR_SIZE = EVO_BEHAVIOUR_SAMPLES * EVO_TRAIT_COUNT };

typedef struct {
    float traits[EVO_BEHAVIOUR_SIZE]; /* sample after sample; all 0 once the warrior has died */
} EvoBehaviour;

/* Takes the last sample after `cycles`, or at the end of the round if that comes first. */
EvoBehaviour evo_behaviour_of(const MarsRules *rules, const MarsWarrior *warrior, uint32_t cycles);

EvoBehaviour evo_behaviour_from_census(const MarsCensus *census, uint32_t core_size);

/* Whether the warrior was still alive at the last sample. */
static inline gboolean evo_behaviour_survives(const EvoBehaviour *behaviour)
{
    return behaviour->traits[EVO_BEHAVIOUR_SIZE - EVO_TRAIT_COUNT + EVO_TRAIT_PROCESSES] > 0;
}
