/* Counts what a warrior does while it has the core to itself. class.h draws the conclusions. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "mars/rules.h"
#include "mars/warrior.h"

/* A line of the warrior is *replicated* if copies of it run in many places. Only `imp_turns` counts
 * the work of such lines, so a paper's own bombs do not make it a stone. */
typedef struct {
    gboolean replicates;
    uint32_t imp_turns;   /* by an instruction that has moved itself along many times */
    uint32_t bombs;       /* cells written by a loop, each far from the one before */
    uint32_t wipes;       /* cells written by a loop, each beside the one before */
    uint32_t fangs;       /* JMPs thrown to different places that all lead to one */
    uint32_t scans;       /* empty cells that a loop has tested */
    uint32_t quick_scans; /* empty cells tested by lines that ran only once */
    uint32_t finds;       /* baits that a loop has tested */
} EvoActivity;

typedef enum {
    EVO_CORE_EMPTY,
    EVO_CORE_BAITED, /* blocks of code that never runs lie about, for a scanner to find */
} EvoCoreState;

/* `pspace` has the rules' pspace_size cells, or is NULL for a new one. */
EvoActivity evo_activity_of(const MarsRules *rules, const MarsWarrior *warrior, EvoCoreState state,
                            const uint32_t *pspace);
