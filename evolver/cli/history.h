/* A run's history on standard output, a generation a row. */
#pragma once

#include <glib.h>

#include "evolver/storage/archive.h"

/* As CSV, or as a JSON array. `most` limits it to that many evenly spaced generations; with 0 all
 * are printed, in little memory. */
gboolean evo_history_print(EvoArchive *archive, gboolean json, guint most, GError **error);
