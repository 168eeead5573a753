/* Puts a tuned source on trial against the original, on rounds that the search never played. */
#pragma once

#include <glib.h>

#include "evolver/storage/archive.h"
#include "evolver/task/measure.h"

typedef struct {
    EvoScore before;
    EvoScore after;
    double gain;
    double margin; /* of the gain */
} EvoComparison;

typedef struct {
    gboolean changed; /* whether the search found other code at all */
    gboolean real;    /* whether the gain on the hill exceeds its margin */
    gboolean likely;  /* whether it exceeds half of it */
    EvoComparison hill;
    EvoComparison holdout; /* no rounds without a holdout; it is shown, and decides nothing */
    EvoMeasure before;     /* for a task, these two take the place of the comparisons */
    EvoMeasure after;
    GBytes *source; /* the tuned source if a gain is likely, else the original */
    char *diff;     /* the lines that the search changed, whether the gain is real or not */
} EvoTrial;

/* Tries the champion of a tuning run, or the original alone if `champion` is NULL. It takes about
 * `seconds` at most; with 0 it plays a fixed number of rounds. */
EvoTrial *evo_trial_hold(const EvoProblem *problem, const EvoArchivedChampion *champion,
                         guint threads, double seconds, GError **error);
void evo_trial_free(EvoTrial *trial);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoTrial, evo_trial_free)
