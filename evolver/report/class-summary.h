/* One warrior's results, summed up by the class of its opponents. */
#pragma once

#include <glib.h>

#include "evolver/analysis/class.h"
#include "evolver/base/tally.h"

typedef struct {
    const char *name; /* as evo_class_name gives it */
    guint members;
    EvoScore score; /* the mean against them */
    EvoTally tally;
} EvoClassResult;

/* `scores` and `tallies` have an element for each EvoClass of `classes`; `tallies` may be NULL.
 * Opponents without rounds are left out. Returns EvoClassResult, the commonest class first, so the
 * order is the same for every warrior. */
GArray *evo_class_summary(const GArray *classes, const EvoScore *scores, const EvoTally *tallies);

/* `one` less `other`. The margin takes the two to be independent. If they were played on the same
 * positions, it is therefore somewhat wider than it need be. */
EvoScore evo_score_difference(const EvoScore *one, const EvoScore *other);
