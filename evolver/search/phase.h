/* What a generation's jobs did, as the history records it. The column and the JSON key are called
 * "islands", since that is what earlier releases recorded there. */
#pragma once

#include <glib.h>

/* Where a line began. The letters are stored. */
typedef enum {
    EVO_ORIGIN_RANDOM = 'R',
    EVO_ORIGIN_BLUEPRINTS = 'B',
    EVO_ORIGIN_SEEDS = 'S',
} EvoOrigin;

typedef enum {
    EVO_PHASE_MEASURING = 'm',
    EVO_PHASE_CLIMBING = 'l',
    EVO_PHASE_RESTARTING = 'n',
    EVO_PHASE_BRANCHING = 'b', /* to a neighbouring design */
    EVO_PHASE_FOUNDING = 'f',
    EVO_PHASE_SCOUTING = 's', /* a task has no correct program yet */
    EVO_PHASE_REFINING = 'r', /* it has one */
} EvoPhase;

/* A generation has a string with two letters for each kind of job: its line's origin and its phase.
 * This adds a kind, unless it is there. */
void evo_islands_append(GString *islands, EvoOrigin origin, EvoPhase phase);

/* Such as "seeds climbing, blueprints founding". The caller frees it. */
char *evo_islands_describe(const char *islands);
