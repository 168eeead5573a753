/* The inside of a library. */
#pragma once

#include "evolver/blueprint/genes.h"
#include "evolver/blueprint/part.h"
#include "evolver/recipe/library.h"

/* Blueprints that come with the program have names that start with this. */
#define EVO_BUILT_IN_PREFIX "built-in/"

/* What evo_library_components has read. It is apart from the library, which is read-only. */
typedef struct {
    GMutex lock;
    gboolean tried;
    EvoLibrary *library;
} EvoComponents;

struct EvoLibrary {
    MarsRules rules;
    gboolean untuned;
    gboolean tuning;
    GPtrArray *blueprints;             /* all that were read; this array owns them */
    GPtrArray *usable[EVO_ROLE_COUNT]; /* those that work under the rules */
    GHashTable *reasons;               /* why each of the others does not */
    EvoPartCache *cache;
    EvoComponents *components;
};

/* Parses the blueprints; none is usable yet. */
EvoLibrary *evo_library_parse(GVariant *blueprints, const MarsRules *rules, gboolean tuning,
                              GError **error);

/* The first blueprint of that name, usable or not, or NULL. */
const EvoBlueprint *evo_library_find_any(const EvoLibrary *library, const char *name);

/* Finds a blueprint that works under the library's rules. The error says why there is none. */
const EvoBlueprint *evo_library_find(const EvoLibrary *library, const char *name, GError **error);
