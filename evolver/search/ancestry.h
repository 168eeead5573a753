/* An ancestry is an array of EvoIndividual, oldest first. It is never changed once made, so it is
 * shared by reference. */
#pragma once

#include <glib.h>

#include "evolver/genetics/individual.h"

#define EVO_ANCESTRY_TYPE "a" EVO_INDIVIDUAL_TYPE

/* A new ancestry that goes on to `heir`; `ancestry` may be NULL. To bound memory, a long one
 * merges its least telling step into the next. */
GPtrArray *evo_ancestry_extend(const GPtrArray *ancestry, const EvoIndividual *heir);

/* A new ancestry of at most `most` milestones, which is 3 or more. */
GPtrArray *evo_ancestry_shorten(const GPtrArray *ancestry, guint most);

/* A new ancestry whose heir has another estimate. */
GPtrArray *evo_ancestry_rate(const GPtrArray *ancestry, double estimate);

/* The last of an ancestry. */
const EvoIndividual *evo_ancestry_heir(const GPtrArray *ancestry);

/* Whether it begins with one of the user's warriors. */
gboolean evo_ancestry_is_seeded(const GPtrArray *ancestry);

/* A copy of the heir to breed from, which has made no change and taken no step since. */
EvoIndividual *evo_ancestry_continue(const GPtrArray *ancestry);

/* NULL stands for the empty array in both. Reading takes the field "ancestry" of a record, and also
 * gives NULL for an empty warrior. */
GVariant *evo_ancestry_encode(const GPtrArray *ancestry);
GPtrArray *evo_ancestry_read(GVariant *record, const MarsRules *rules);
