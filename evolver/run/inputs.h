/* Reads the warriors and blueprints that settings name. Skipped files add a string to `warnings`.
 */
#pragma once

#include <glib.h>

#include "evolver/storage/settings.h"

/* The problem of a new run: one that tunes the file `source`, or for NULL one that breeds. */
EvoProblem *evo_inputs_read(const EvoSettings *settings, const MarsRules *rules,
                            const EvoTask *task, const char *source, GPtrArray *warnings,
                            GError **error);

/* Replaces the hill and the holdout, and adds the seeds, that were given on resuming. Sets
 * `description` to what has changed, or to NULL if nothing has. */
gboolean evo_inputs_amend(EvoProblem *problem, const EvoSettings *settings, GPtrArray *warnings,
                          char **description, GError **error);
