/* Stores warriors in a folder, one clean file each. It never changes a file that is there. */
#pragma once

#include <glib.h>

#include "evolver/collection/extract.h"

typedef struct EvoImport EvoImport;

/* Reads the warriors that the folder holds already, as `model` would. The folder is made when the
 * first warrior is stored. */
EvoImport *evo_import_new(const char *folder, const EvoExtractor *model, GError **error);
void evo_import_free(EvoImport *import);

/* The file in the folder that has the same code as the finding's warrior, or NULL. */
const char *evo_import_find(const EvoImport *import, const EvoFinding *finding);

/* Returns the new file's path, which the import owns. */
const char *evo_import_store(EvoImport *import, const EvoFinding *finding, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoImport, evo_import_free)
