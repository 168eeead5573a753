/* Assembles one component of a warrior. A child shares most components with its parent, so the
 * latest ones are remembered. Thread-safe. */
#pragma once

#include "evolver/blueprint/shelf.h"

EvoPartCache *evo_part_cache_new(void);
void evo_part_cache_free(EvoPartCache *cache);

/* `genes` are settled. The rules allow the code that it gives. */
MarsWarrior *evo_part_assemble(const EvoLibrary *library, const EvoGenes *genes, GError **error);
