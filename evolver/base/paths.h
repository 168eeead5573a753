/* Where the program's own files are. The caller frees each path. */
#pragma once

#include <glib.h>

/* The source tree when the program runs from a build tree, else NULL. */
char *evo_source_dir(void);

/* A path under seeds/: in $REDBREED_DATA if set, else in the source tree, else as installed. */
char *evo_data_path(const char *relative);

/* A program that `redbreed` starts: in a build tree, in an installed tree that has been moved, or
 * as installed. */
char *evo_helper_path(const char *name);
