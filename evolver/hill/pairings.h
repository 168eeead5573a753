/* The battles of a challenge. For the files of this folder alone. */
#pragma once

#include "evolver/hill/ledger.h"

/* The rounds of each pairing. */
uint32_t evo_pairing_rounds(const EvoHillSettings *settings);

/* Inside a transaction: those of `members`, and the challenger itself, whose results against the
 * challenger are not in the cache. The array owns copies of what it needs. */
GArray *evo_pairings_missing(const EvoHill *hill, const EvoContender *challenger,
                             const MarsWarrior *warrior, const GPtrArray *members);

/* Fails with G_IO_ERROR_CANCELLED if `*stop` is true. */
gboolean evo_pairings_go_on(const EvoHill *hill, const atomic_bool *stop, GError **error);

/* Outside a transaction: plays them and caches the results, those finished before a stop too. */
gboolean evo_pairings_play(const EvoHill *hill, GArray *pairings, guint threads,
                           const atomic_bool *stop, GError **error);
