/* Splits plain code into blocks by tracing what runs, so that it can be crossed in whole parts. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "mars/rules.h"
#include "mars/warrior.h"

/* For each cell, the number of its block, rising from 0. A block is a stretch of code that runs
 * straight through, of cells that are only read, or of unused cells. The caller frees it. */
uint32_t *evo_blocks_new(const MarsRules *rules, const MarsWarrior *warrior);

/* A flag for each cell: whether it is in the block of `cell`, or in one that those refer to,
 * however indirectly. The caller frees it. */
gboolean *evo_blocks_needed(const MarsRules *rules, const MarsWarrior *warrior,
                            const uint32_t *blocks, uint32_t cell);
