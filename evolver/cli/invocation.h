/* What `evolve`, `resume` and `tune` share: from their settings to the result on the screen. */
#pragma once

#include <glib.h>

#include "evolver/cli/run-options.h"
#include "evolver/run/driver.h"
#include "evolver/run/trial.h"

/* Does the whole of `evolve` or `tune`, whose plain argument is the source to tune. */
gboolean evo_invocation_begin(const EvoUsage *usage, EvoScope scope, char **argv, GError **error);

/* Does the whole of `resume`. */
gboolean evo_invocation_resume(const EvoUsage *usage, char **argv, GError **error);

/* Says why the search stopped and how to go on, and gives the result: the champion, or for a tuning
 * run the source, after a trial of `trial_seconds` (0: of fixed length). */
gboolean evo_outcome_show(const EvoInvocation *invocation, EvoEnding ending,
                          const EvoProgress *progress, double trial_seconds, GError **error);

/* Writes a tuning's source, with the user's private comments back in it. A file that the run only
 * remembers is replaced only while it is as this run wrote it, and a later or a hurried trial that
 * keeps the original replaces nothing. */
gboolean evo_tuned_source_write(const EvoInvocation *invocation, const EvoTrial *trial,
                                GError **error);
