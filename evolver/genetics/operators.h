/* The genetic operators. Each changes a draft in place, or returns FALSE if it does not apply. */
#pragma once

#include <glib.h>

#include "evolver/base/rng.h"
#include "evolver/blueprint/library.h"
#include "evolver/genetics/individual.h"

typedef enum {
#define EVO_OPERATOR(function, name, kind, weight) EVO_OPERATOR_##function,
#include "evolver/genetics/operators.def"
#undef EVO_OPERATOR
    EVO_OPERATOR_COUNT
} EvoOperator;

/* A child in the making. */
typedef struct {
    const MarsRules *rules;
    const EvoLibrary *library;
    const GPtrArray *donors; /* EvoIndividual; may be empty */
    const uint8_t *use;      /* EvoCellUse for each cell, or NULL once cells have moved */
    EvoRng *rng;
    EvoIndividual *child; /* not yet shared, and neither is its warrior */
} EvoDraft;

#define EVO_OPERATOR(function, name, kind, weight) gboolean evo_##function(EvoDraft *draft);
#include "evolver/genetics/operators.def"
#undef EVO_OPERATOR

/* A cell to change, seldom an unused one. */
uint32_t evo_draft_pick_cell(const EvoDraft *draft);

/* NULL when there are none. */
const EvoIndividual *evo_draft_pick_donor(const EvoDraft *draft);
