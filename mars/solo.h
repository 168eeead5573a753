/* Runs one program alone on given data, as programming contests do. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "mars/simulator.h"

/* Consecutive cells, which wrap round the end of the core. */
typedef struct {
    uint32_t address;
    uint32_t length; /* at most the core's size */
    const MarsInstruction *cells;
} MarsBlock;

/* Loads the program at 0 and then the blocks, and runs it until its last process dies. Returns the
 * cycle in which that happened, from 1, or 0 if it outlives the simulator's cycles. */
uint32_t mars_solo_run(MarsSimulator *simulator, const MarsProgram *program,
                       const MarsBlock *blocks, guint count);

/* A cell of the core as the last mars_solo_run left it. */
MarsInstruction mars_solo_cell(const MarsSimulator *simulator, uint32_t address);
