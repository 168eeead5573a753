/* The opponents of a run that names none. */
#pragma once

#include <glib.h>

#include "mars/rules.h"

/* The built-in hill of the rules' name, or else one for the same core size, less the warriors that
 * the rules refuse. Where that leaves few, warriors made from the built-in blueprints fill it. The
 * result depends only on the rules. */
GPtrArray *evo_builtin_hill(const MarsRules *rules, GError **error);
