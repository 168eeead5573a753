/* Where warriors load in each round of a battle, and who starts: pMARS's series. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "mars/battle.h"

typedef struct {
    const MarsRules *rules;
    guint count;
    uint32_t series;
    uint32_t round;
    uint32_t *deck; /* under -P, the placements not yet dealt */
    uint32_t undealt;
} MarsPlacer;

/* `deck` has room for twice mars_rules_positions; it may be NULL unless the plan permutes. */
MarsPlacer mars_placer_new(const MarsRules *rules, guint count, const MarsBattlePlan *plan,
                           uint32_t *deck);

/* Fills in the next round's positions, and returns the warrior that starts it. */
guint mars_placer_next(MarsPlacer *placer, uint32_t *positions);
