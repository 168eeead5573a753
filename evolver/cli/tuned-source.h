/* Hands a tuning's result to the user. */
#pragma once

#include <glib.h>

#include "evolver/run/driver.h"
#include "evolver/run/trial.h"

/* Writes the trial's source, with the user's private comments back in it. A file that the run only
 * remembers is replaced only while it is as this run wrote it, and a later or a hurried trial that
 * shows no gain replaces nothing. */
gboolean evo_tuned_source_write(const EvoInvocation *invocation, const EvoTrial *trial,
                                GError **error);
