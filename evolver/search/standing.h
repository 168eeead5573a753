/* How one design stands in a run. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/genetics/individual.h"

typedef struct {
    EvoIndividual *best; /* owned */
    double score;        /* the search's estimate, from rounds that did not select the warrior */
    double standard_error;
    double share;    /* of all the run's work */
    uint64_t gained; /* the generation in which it was found, or last clearly gained */
} EvoDesignStanding;

static inline void evo_design_standing_clear(gpointer standing)
{
    evo_individual_unref(((EvoDesignStanding *)standing)->best);
}

static inline GArray *evo_design_standings_new(void)
{
    GArray *standings = g_array_new(FALSE, FALSE, sizeof(EvoDesignStanding));
    g_array_set_clear_func(standings, evo_design_standing_clear);
    return standings;
}
