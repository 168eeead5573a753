/* --learn-from: takes another run's lines and surrogate models into a problem. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/search/problem.h"

/* The run that learns. */
typedef struct {
    EvoProblem *problem;
    const char *directory; /* NULL for a run that is yet to be made */
    uint64_t generation;   /* its last */
    GPtrArray *warnings;   /* gets strings */
} EvoLearner;

/* Adds to the problem's experience from the last checkpoint of the run in `directory`, and to its
 * seeds those that the lines descend from. Sets `lines` to how many there are: none if the problem
 * has had that checkpoint before. */
gboolean evo_learn_from(const EvoLearner *learner, const char *directory, guint *lines,
                        GError **error);
