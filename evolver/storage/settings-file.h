/* Settings as a key file: the user's, and the copy that a run keeps. */
#pragma once

#include "evolver/storage/settings.h"

/* Applies the keys in the group of `scope`'s command, and those before any group. Relative paths
 * start at the file's folder. */
gboolean evo_settings_load(EvoSettings *settings, const char *path, EvoScope scope, GError **error);

/* Every setting of `scope` that has a value, with paths made absolute. The caller frees it. */
char *evo_settings_to_data(const EvoSettings *settings, EvoScope scope);

/* Reads what a run kept. A missing key takes its default, and an unknown one is passed over. */
EvoSettings *evo_settings_from_stored(GKeyFile *file, GError **error);
