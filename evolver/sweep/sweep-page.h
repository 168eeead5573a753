/* A sweep as a web page that needs no other file, and as CSV. The caller frees the text. */
#pragma once

#include "evolver/sweep/sweep.h"

char *evo_sweep_page(const EvoSweep *sweep);

/* A header, and a row for each point. One that does not assemble has no score and 0 rounds. */
char *evo_sweep_csv(const EvoSweep *sweep);

/* The page's legend and plot: a curve for one EQU, and a surface for two. */
void evo_plot_curve(GString *out, const EvoSweep *sweep);
void evo_plot_surface(GString *out, const EvoSweep *sweep);
