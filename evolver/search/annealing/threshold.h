/* Racing: decides, on as few bouts as will do, whether a child should replace its parent.
 *
 * The parent has played the whole panel. The child plays it in stages, must end above a threshold
 * that was drawn before it began, and is dropped as soon as that looks unlikely.
 * docs/how-it-works.md gives the formula. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/base/parameters.h"
#include "evolver/evaluation/panel.h"

/* Borrows all that it points at. */
typedef struct {
    const EvoParameters *parameters;
    const EvoPanel *panel;
    const EvoScorecard *parent; /* full, and from bout 0 */
    double parent_mean;
    const EvoScorecard *child;
    double threshold; /* the least lead over the parent, in points; it may be negative */
} EvoThreshold;

typedef enum {
    EVO_RACE_UNDECIDED,
    EVO_RACE_LOST,
    EVO_RACE_WON,
    EVO_RACE_NEUTRAL, /* the child did just as its parent did, in enough bouts to stop */
} EvoThresholdResult;

/* How many bouts a child will have played at its first review after `played`. */
uint32_t evo_threshold_next_review(const EvoParameters *parameters, uint32_t played,
                                   uint32_t panel_size);

/* For a winner, `gain` receives its lead in points, less the likely selection bias. */
EvoThresholdResult evo_threshold_review(const EvoThreshold *race, double *gain);
