/* Which seeds gave code to a warrior. A run records every donor, even one whose gift was later
 * overwritten, so the code itself is compared. */
#pragma once

#include <glib.h>

#include "evolver/analysis/likeness.h"

typedef struct {
    const MarsWarrior *seed;
    guint body;    /* instructions of the warrior's body that it gave */
    guint opening; /* and of its opening */
} EvoCredit;

/* An EvoCredit for each giver, with those of the body first. No instruction is credited twice. A
 * recorded donor needs only its instructions' forms to be there; any other seed needs its numbers
 * too, or with `donors_only` is passed over. */
GArray *evo_credits_find(const EvoShape *shape, const GPtrArray *seeds, char *const *donors,
                         gboolean donors_only, uint32_t core_size);
