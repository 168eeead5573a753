/* Options that several commands share. */
#pragma once

#include <glib.h>

#include "evolver/base/rules-options.h"

/* A context whose --help shows the arguments, the summary, the options and the example.
 * `entries` and `rules` may be NULL. */
GOptionContext *evo_options_new(const char *arguments, const char *summary, const char *example,
                                const GOptionEntry *entries, EvoRulesOptions *rules);

/* Parses, and leaves from `least` to `most` plain arguments after argv[0]. */
gboolean evo_options_parse(GOptionContext *context, int *argc, char ***argv, int least, int most,
                           GError **error);

/* Prints each string of `warnings` on standard error. */
void evo_print_warnings(const GPtrArray *warnings);
