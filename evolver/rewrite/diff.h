/* Shows a person what has changed in a source. */
#pragma once

#include <glib.h>

/* A line such as "  12 - step equ 4" for each line that is gone, and one with "+" for each that is
 * new, with its number in its own file. Empty if there is none. The caller frees it. */
char *evo_source_diff(GBytes *before, GBytes *after);
