/* Evaluates expressions as pMARS does, its faulty grouping included. Thread-safe. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "mars/rules.h"

/* Sets `value` and returns TRUE if `name` is known. */
typedef gboolean (*MarsNameLookup)(const char *name, int64_t *value, gpointer data);

/* Asks `lookup` (which may be NULL) for each name. Other one-letter names are registers that
 * start at 0. Fails with MARS_ERROR_ASSEMBLY and a message that gives the cause and the remedy. */
gboolean mars_evaluate(const char *text, MarsNameLookup lookup, gpointer data, int64_t *value,
                       GError **error);

/* The same, grouped as `dialect` does; mars_evaluate follows 0.9.2. */
gboolean mars_evaluate_in(MarsDialect dialect, const char *text, MarsNameLookup lookup,
                          gpointer data, int64_t *value, GError **error);
