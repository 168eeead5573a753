/* What a warrior's numbers do, and which of them must move together, from watching it run: alone,
 * and with an enemy's instruction at each place that it scans. tracer.h numbers the fields. */
#pragma once

#include "evolver/analysis/tracer.h"

typedef enum {
    EVO_USE_MINOR = 1, /* it aims a single hit, or is part of a bomb */
    EVO_USE_MAJOR = 2, /* it steers a loop, an attack or a copy */
    EVO_USE_STEP = 4,  /* it is added up, or jumped by, so any value may be good */
    EVO_USE_RUNS = 8,  /* its instruction was executed */
} EvoFieldUse;

/* A loop that adds a step to a pointer until the pointer reaches the loop itself, as a stone does
 * to turn into a clear. */
typedef struct {
    EvoSum miss;      /* how far the hit moves; it must stay 0 */
    uint32_t pointer; /* a field */
    uint32_t step;    /* a field */
    int sign;         /* -1 if the step is subtracted */
    uint32_t laps;
} EvoSelfHit;

typedef struct {
    uint8_t uses[2 * MARS_MAX_LENGTH]; /* EvoFieldUse bits for each field */
    GArray *constraints; /* EvoSum: a change keeps the warrior whole if it leaves each at 0 */
    GArray *self_hits;   /* EvoSelfHit */
} EvoDependence;

EvoDependence *evo_dependence_new(const MarsRules *rules, const MarsWarrior *warrior);
void evo_dependence_free(EvoDependence *dependence);

/* Whether a number is an offset or a count on the scale of a warrior rather than of the core. */
gboolean evo_is_small(const MarsRules *rules, int64_t value);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoDependence, evo_dependence_free)
