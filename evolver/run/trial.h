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

/* From EVO_GAIN_UNCHECKED on, the user gets the tuned source. */
typedef enum {
    EVO_GAIN_NONE, /* the search found no other code */
    EVO_GAIN_NOT_SHOWN,
    EVO_GAIN_UNCHECKED, /* a hurried trial shows neither a gain nor a loss */
    EVO_GAIN_LIKELY,    /* the gain on the hill exceeds half its margin */
    EVO_GAIN_REAL,      /* and all of it */
} EvoGainVerdict;

typedef struct {
    EvoGainVerdict verdict;
    EvoComparison hill;
    EvoComparison holdout; /* no rounds without a holdout; it is shown, and decides nothing */
    EvoMeasure before;     /* for a task, these two take the place of the comparisons */
    EvoMeasure after;
    GBytes *source; /* the tuned source or the original, by the verdict */
    char *diff;     /* the lines that the search changed, whether the gain is real or not */
} EvoTrial;

/* Tries the champion of a tuning run, or the original alone if `champion` is NULL. It takes about
 * `seconds` at most; with 0 it plays a fixed number of rounds. A hurried trial knows far less than
 * the search, so it overrules the search only if it shows a loss. */
EvoTrial *evo_trial_hold(const EvoProblem *problem, const EvoArchivedChampion *champion,
                         guint threads, double seconds, gboolean is_hurried, GError **error);
void evo_trial_free(EvoTrial *trial);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoTrial, evo_trial_free)
