/* What a run began with, so that its result can be stated beside that. */
#pragma once

#include <glib.h>

#include "evolver/storage/archive.h"

/* Whether the two hold the same code with the same weights, in any order. Weights may be NULL. */
gboolean evo_is_same_hill(const GPtrArray *one, const GArray *one_weights, const GPtrArray *other,
                          const GArray *other_weights);

/* Whether every champion so far was scored on the hill, weights and holdout that the run has now.
 */
gboolean evo_has_kept_opponents(EvoArchive *archive);

/* EvoReign for each champion since the hill last changed, or the steering ruled one out; oldest
 * first. Scores from before that cannot be compared with the present one. */
GArray *evo_reigns_on_hill(EvoArchive *archive, const EvoArchivedChampion *reigning,
                           GError **error);

/* The first of those. */
EvoArchivedChampion *evo_first_champion_on_hill(EvoArchive *archive,
                                                const EvoArchivedChampion *reigning,
                                                GError **error);

/* The first champion's score, sharp enough to be compared with the reigning one's. It was stated
 * when the run could afford few rounds, so where that hides the gain, it plays more: about a second
 * of them at most, and always the same ones. */
EvoScore evo_starting_score(const EvoProblem *problem, const EvoChampion *first,
                            const EvoArchivedChampion *reigning, guint threads);
