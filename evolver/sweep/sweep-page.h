/* A sweep as a web page that needs no other file, and as CSV. The caller frees the text. */
#pragma once

#include "evolver/sweep/sweep.h"

char *evo_sweep_page(const EvoSweep *sweep);

/* A header, and a row for each point. One that does not assemble has no score and 0 rounds. */
char *evo_sweep_csv(const EvoSweep *sweep);
