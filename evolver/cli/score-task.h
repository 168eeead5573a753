/* `score --task`: checks programs on a task's cases, and ranks those that are correct. */
#pragma once

#include <glib.h>

#include "evolver/cli/field-options.h"

gboolean evo_score_task(const char *path, const EvoFieldOptions *options, char *const *files,
                        GError **error);
