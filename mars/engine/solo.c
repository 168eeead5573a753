#include "mars/solo.h"

#include "mars/engine/engine.h"

uint32_t mars_solo_run(MarsSimulator *simulator, const MarsProgram *program,
                       const MarsBlock *blocks, guint count)
{
    const MarsEntrant entrant = {program, 0, mars_simulator_renew_pspaces(simulator, &program, 1)};
    mars_scalar_load(simulator->scalar, &entrant, 1);
    for (guint i = 0; i < count; i++) {
        mars_scalar_write(simulator->scalar, blocks[i].address, blocks[i].cells, blocks[i].length);
    }
    const MarsEnding ending = mars_scalar_play(simulator->scalar);
    return ending.alive == 0 ? ending.cycles : 0;
}

MarsInstruction mars_solo_cell(const MarsSimulator *simulator, uint32_t address)
{
    MarsInstruction cell;
    mars_scalar_read(simulator->scalar, address, &cell, 1);
    return cell;
}
