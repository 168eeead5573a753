/* Reads the warriors that a user points at: files, folders, archives and prose. */
#pragma once

#include <glib.h>

#include "evolver/collection/extract.h"
#include "mars/rules.h"
#include "mars/warrior.h"

typedef enum {
    EVO_BAD_FILES_FAIL, /* for a hill, where a missing member changes every score */
    EVO_BAD_FILES_SKIP, /* for seeds, and for a hill under --skip-bad */
} EvoBadFiles;

/* The warriors under `paths` (NULL-terminated) that a hill with `rules` accepts, each with its
 * `source` set, in an order that depends only on the paths and names. Finding none under a path
 * is an error. `role` ("hill", "seeds") names them in messages. A "hill" or "holdout" has each
 * warrior once. Skipped files are reported by a string added to `warnings`. */
GPtrArray *evo_collection_load(const char *const *paths, const MarsRules *rules, const char *role,
                               EvoBadFiles bad_files, GPtrArray *warnings, GError **error);

/* The same, but each warrior comes in an EvoFinding, with its text. */
GPtrArray *evo_collection_read(const char *const *paths, const MarsRules *rules, const char *role,
                               EvoBadFiles bad_files, GPtrArray *warnings, GError **error);

/* Adds to the extractor's findings all that is under `path`, whether usable or not. Fails only if
 * there is no such path. */
gboolean evo_collection_survey(const char *path, EvoExtractor *extractor, GError **error);
