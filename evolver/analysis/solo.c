#include "evolver/analysis/solo.h"

static const uint32_t POSITION = 0;

static MarsRules rules_of(const EvoSolo *solo)
{
    MarsRules rules = *solo->rules;
    rules.max_cycles = solo->cycles;
    return rules;
}

gboolean evo_solo_events(const EvoSolo *solo, MarsObserver observer, gpointer data)
{
    const MarsRules rules = rules_of(solo);
    const MarsReferenceRound round = {&solo->warrior, &POSITION, 1, 0, solo->pspace, NULL};
    return mars_reference_play(&rules, &round, observer, data, solo->core) != 0;
}

void evo_solo_turns(const EvoSolo *solo, EvoTurnObserver observer, gpointer data)
{
    const MarsRules rules = rules_of(solo);
    const EvoReplay replay = {&rules, &solo->warrior, &POSITION, 1, 0, solo->pspace};
    evo_replay_turns(&replay, observer, data);
}
