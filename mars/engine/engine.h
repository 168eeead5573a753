/* What the parts of the fast simulator share. Not installed. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "mars/engine/pspace.h"
#include "mars/simulator.h"

struct MarsProgram {
    uint32_t length;
    uint32_t start;
    gboolean reads_pspace;
    MarsPin pin;
    MarsInstruction code[];
};

struct MarsSimulator {
    MarsRules rules;
    guint capacity; /* warriors that there is room for */
    MarsInstruction *core;
    uint32_t *queues;
    uint32_t *deck;
    uint32_t *pspace_cells;
    MarsPspace pspaces[MARS_MAX_WARRIORS];
};

/* One warrior's place in a round. */
typedef struct {
    const MarsProgram *program;
    uint32_t position;
    MarsPspace *pspace;
} MarsEntrant;

typedef struct {
    uint64_t alive;  /* bit i is set if entrant i survived */
    uint32_t cycles; /* as in MarsRound */
} MarsEnding;

/* Makes room for the warriors, and returns a new P-space for each. */
MarsPspace *mars_simulator_renew_pspaces(MarsSimulator *simulator,
                                         const MarsProgram *const *programs, guint count);

/* Plays one round, in which the entrants move in the order given. */
MarsEnding mars_simulator_play_one(MarsSimulator *simulator, const MarsEntrant *entrants,
                                   guint count);
