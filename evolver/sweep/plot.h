/* Draws a sweep: a curve for one EQU, and a surface for two. */
#pragma once

#include "evolver/sweep/sweep.h"

/* Each appends a legend and a plot, for a page with sweep-page.c's styles. */
void evo_plot_curve(GString *out, const EvoSweep *sweep);
void evo_plot_surface(GString *out, const EvoSweep *sweep);
