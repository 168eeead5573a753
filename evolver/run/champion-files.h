/* The .red file of each champion. They follow the database, which can always make them again. */
#pragma once

#include <glib.h>

#include "evolver/storage/archive.h"

/* The caller frees it. */
char *evo_champion_path(const char *directory, uint64_t crowned);

/* Writes the files of the champions that reigned since the checkpoint before the archive's, whose
 * scores may have sharpened. With `mend`, also writes any older one that is missing or empty. */
gboolean evo_champion_files_update(const char *directory, EvoArchive *archive, gboolean mend,
                                   GError **error);
