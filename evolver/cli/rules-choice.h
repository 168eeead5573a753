/* Chooses the rules where the user has left them open, and says so. */
#pragma once

#include <glib.h>

#include "evolver/base/rules-options.h"

/* Checked rules for a command that reads warriors. Without --rules they are guessed from the
 * warriors under `paths`, and standard error says which they are. */
gboolean evo_rules_options_resolve(const EvoRulesOptions *options, const char *const *paths,
                                   MarsRules *rules, GError **error);

/* Warns if options such as -s, given without --rules, leave some values to `fallback`. A user of
 * pMARS expects its defaults for those. */
void evo_rules_options_warn_of_fallback(const EvoRulesOptions *options, const MarsRules *fallback);
