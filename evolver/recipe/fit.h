/* Recovers a component and its genes from code, since a graft leaves only instructions behind. */
#pragma once

#include "evolver/recipe/library-internals.h"

typedef struct {
    EvoGenes genes; /* settled, but for the addresses that it is given */
    uint32_t cells; /* that it accounts for */
} EvoFit;

/* Finds the library's component of that role that comes nearest to the first of the `count` cells,
 * which evolution may have changed since. FALSE if none comes near. */
gboolean evo_fit_component(const EvoLibrary *library, EvoRole role, const MarsInstruction *cells,
                           uint32_t count, EvoFit *fit);
