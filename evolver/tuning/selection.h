/* Which of a source's numbers `tune` varies: the user's choice, and why others are left alone. */
#pragma once

#include "evolver/blueprint/blueprint.h"
#include "mars/rules.h"

/* The one source of an EVO_BLUEPRINTS_TYPE, with a note that only `names` may vary. */
GVariant *evo_blueprints_add_selection(GVariant *source, const char *names);

/* Returns the sources alone. If there is such a note, `names` receives it, for the caller to free.
 */
GVariant *evo_blueprints_take_selection(GVariant *blueprints, char **names);

/* Holds every gene but those in `names`, a list with commas. A named number gets a gene if it has
 * none. */
gboolean evo_select_genes(EvoBlueprint *source, const MarsRules *rules, const char *names,
                          GError **error);

/* Appends the EQUs that do not vary, with a line for each reason. */
void evo_describe_left_alone(GString *text, const EvoBlueprint *source);
