/* Recovers a quickscan and its genes from code, since a graft leaves only instructions behind. */
#pragma once

#include "evolver/recipe/library.h"

typedef struct {
    EvoGenes genes; /* settled, but for the address that it is given */
    uint32_t cells; /* that it accounts for */
} EvoFit;

/* Finds the library's quickscan that comes nearest to the first of the `count` cells, which
 * evolution may have changed since. FALSE if none comes near. */
gboolean evo_fit_quickscan(const EvoLibrary *library, const MarsInstruction *cells, uint32_t count,
                           EvoFit *fit);
