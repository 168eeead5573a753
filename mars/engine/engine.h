/* What the parts of the fast simulator share. Not installed. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "mars/engine/program.h"
#include "mars/engine/pspace.h"
#include "mars/engine/scalar.h"
#include "mars/simulator.h"

/* Shown each round of a batch as it ends, with its final core. */
typedef void (*MarsInspector)(const MarsRound *round, const MarsInstruction *core, gpointer data);

/* Rounds that a battle plays at once. The last of each batch leave lanes empty. */
enum { MARS_BATTLE_BATCH = 8192 };

struct MarsSimulator {
    MarsControls controls;
    MarsScalar *scalar;
    struct MarsLanes *lanes; /* NULL if the scalar loop plays everything */
    uint32_t *deck;
    uint32_t *draws; /* how often a battle holds each placement of a duel */
    MarsRound *batch;
    guint pspace_capacity; /* warriors that there is room for */
    uint32_t *pspace_cells;
    MarsPspace pspaces[MARS_MAX_WARRIORS];
    void (*counter)(uint64_t rounds); /* may be NULL */
    MarsInspector inspector;
    gpointer inspector_data;
    /* For the inspector, and to pass a round from a lane to the scalar loop. */
    MarsInstruction *spare_core;
};

/* The instantiations of the engine, slowest first. */
typedef enum {
    MARS_VARIANT_SCALAR,
    MARS_VARIANT_AVX2,
    MARS_VARIANT_AVX512,
    MARS_VARIANT_COUNT
} MarsVariant;

const char *mars_variant_name(MarsVariant variant);

/* Whether this processor can run it. */
gboolean mars_variant_available(MarsVariant variant);

/* mars_simulator_new with an available variant forced, for tests and benchmarks. */
MarsSimulator *mars_simulator_new_variant(const MarsRules *rules, MarsVariant variant);

void mars_simulator_inspect(MarsSimulator *simulator, MarsInspector inspector, gpointer data);

/* Makes room for the warriors, and returns a new P-space for each. */
MarsPspace *mars_simulator_renew_pspaces(MarsSimulator *simulator,
                                         const MarsProgram *const *programs, guint count);
