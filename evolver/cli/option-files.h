/* pMARS's "-@ FILE", which stands for the arguments in that file. */
#pragma once

#include <glib.h>

#include "mars/rules.h"

/* Returns `memory`, which now lasts as long as the process, as argv does. */
gpointer evo_keep(gpointer memory);

/* Standard input as decoded text. It may hold options up to a "$", and then several warriors. */
typedef struct {
    const char *text;
    const char *rest; /* not yet used */
} EvoStandardInput;

/* The first call reads it. */
EvoStandardInput *evo_standard_input(GError **error);

/* The arguments, with each "-@ FILE" after argv[0] replaced by the words in that file. The caller
 * frees only the array. If `*hill` is NULL, it is set to the preset that a file's first line
 * ";redcode-HILL" names. */
char **evo_expand_option_files(char **argv, const MarsRules **hill, GError **error);
