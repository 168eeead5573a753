/* What `evolve`, `resume` and `tune` share: from their settings to the result on the screen. */
#pragma once

#include <glib.h>

#include "evolver/cli/run-options.h"

/* Does the whole of `evolve` or `tune`, whose plain argument is the source to tune. */
gboolean evo_invocation_begin(const EvoUsage *usage, EvoScope scope, char **argv, GError **error);

/* Does the whole of `resume`. */
gboolean evo_invocation_resume(const EvoUsage *usage, char **argv, GError **error);
