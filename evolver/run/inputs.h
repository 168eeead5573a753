/* Reads the warriors and blueprints that settings name. Skipped files add a string to `warnings`.
 */
#pragma once

#include <glib.h>

#include "evolver/run/learning.h"
#include "evolver/storage/settings.h"

/* The problem of a new run: one that tunes the file `source`, or for NULL one that breeds. */
EvoProblem *evo_inputs_read(const EvoSettings *settings, const MarsRules *rules,
                            const EvoTask *task, const char *source, GPtrArray *warnings,
                            GError **error);

/* Gives a resumed run's problem the parameters of `settings`, replaces its hill and holdout, and
 * adds seeds, blueprints and experience, as far as those were given. Sets `description` to what has
 * changed, or to NULL if nothing has. */
gboolean evo_inputs_amend(const EvoLearner *run, const EvoSettings *settings, char **description,
                          GError **error);
