/* Chooses opponents from a raw archive: the strongest, without near copies, and in two like parts.
 */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/analysis/class.h"
#include "evolver/evaluation/executor.h"

/* The numbers, as guint, of up to `count` of the field's opponents: those with the best means
 * against the whole field. Of near copies only the best is taken, and `copies` receives how many
 * were passed over for that. The work grows in proportion to the field. */
GArray *evo_choose_strongest(const EvoObjective *field, guint count, uint64_t seed,
                             EvoExecutor *executor, guint *copies);

/* Marks a third of `count` warriors as held out, so that the parts are alike in their classes and
 * in their scores. The caller frees the array. */
gboolean *evo_choose_holdout(const EvoClass *classes, const EvoScore *scores, guint count);
