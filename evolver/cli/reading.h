/* Reads the warriors that a command names, and chooses their rules where the user has not. */
#pragma once

#include <glib.h>

#include "evolver/base/rules-options.h"

/* Checked rules. Without --rules they are guessed from the warriors under the `count` lists of
 * paths, of which any may be NULL, and standard error says which they are. */
gboolean evo_choose_rules(const EvoRulesOptions *options, char **const *lists, guint count,
                          MarsRules *rules, GError **error);

/* As evo_collection_read and evo_collection_load, and they print the warnings. */
GPtrArray *evo_read_findings(char **paths, const MarsRules *rules, const char *role,
                             gboolean skip_bad, GError **error);
GPtrArray *evo_read_warriors(char **paths, const MarsRules *rules, const char *role,
                             gboolean skip_bad, GError **error);
