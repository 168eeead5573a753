/* The inside of a library. */
#pragma once

#include "evolver/blueprint/genes.h"
#include "evolver/blueprint/library.h"
#include "evolver/blueprint/part.h"

/* Blueprints that come with the program have names that start with this. */
#define EVO_BUILT_IN_PREFIX "built-in/"

struct EvoLibrary {
    MarsRules rules;
    gboolean untuned;
    gboolean tuning;
    GPtrArray *blueprints;             /* all that were read; this array owns them */
    GPtrArray *usable[EVO_ROLE_COUNT]; /* those that work under the rules */
    GHashTable *reasons;               /* why each of the others does not */
    EvoPartCache *cache;
    struct EvoComponents *components; /* for evo_library_components */
};

/* Parses the blueprints; none is usable yet. */
EvoLibrary *evo_library_parse(GVariant *blueprints, const MarsRules *rules, gboolean tuning,
                              GError **error);

/* The library whose quickscans and boots serve this one: itself, or for a tuning the built-in
 * blueprints, which are read when first asked for. NULL if they cannot be. */
const EvoLibrary *evo_library_components(const EvoLibrary *library);

/* The first blueprint of that name, usable or not, or NULL. */
const EvoBlueprint *evo_library_find_any(const EvoLibrary *library, const char *name);

/* Finds a blueprint that works under the library's rules. The error says why there is none. */
const EvoBlueprint *evo_library_find(const EvoLibrary *library, const char *name, GError **error);
