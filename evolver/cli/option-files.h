/* pMARS's "-@ FILE", which stands for the arguments in that file. */
#pragma once

#include <glib.h>

#include "mars/rules.h"

/* Standard input as decoded text. It may hold options up to a "$", and then several warriors.
 * Start it zeroed. */
typedef struct {
    char *text; /* NULL until it is read */
    gsize used;
} EvoStandardInput;

void evo_standard_input_clear(EvoStandardInput *input);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EvoStandardInput, evo_standard_input_clear)

/* The text that is not yet used. */
const char *evo_standard_input_rest(EvoStandardInput *input, GError **error);

/* The arguments, with each "-@ FILE" after argv[0] replaced by the words in that file. */
GPtrArray *evo_expand_option_files(int argc, char **argv, EvoStandardInput *input, GError **error);

/* The words of one file, after an empty argv[0]. `hill` is set to the preset that a first line
 * ";redcode-HILL" names, or NULL. */
GPtrArray *evo_read_option_file(char *path, const MarsRules **hill, GError **error);
