/* Watches a warrior that has the core to itself. Its profile, its class and its anatomy all come
 * from such a run. */
#pragma once

#include "evolver/analysis/replay.h"

/* Borrows all that it points at. The warrior loads at address 0. */
typedef struct {
    const MarsRules *rules;
    const MarsWarrior *warrior;
    uint32_t cycles;       /* in place of the rules' own */
    uint32_t *pspace;      /* NULL for a new one */
    MarsInstruction *core; /* unless NULL, receives the final core */
} EvoSolo;

/* Reports the simulator's events to any observer, and updates the P-space. Returns whether the
 * warrior lived. */
gboolean evo_solo_events(const EvoSolo *solo, MarsObserver observer, gpointer data);

/* Reports whole turns, which costs more. It leaves the P-space and `core` alone. */
void evo_solo_turns(const EvoSolo *solo, EvoTurnObserver observer, gpointer data);
