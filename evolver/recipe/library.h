/* Blueprints, and the recipes that make warriors of them.
 *
 * A recipe is one line of text that names components and gives their genes. A library is
 * read-only once made, so threads may share it. The caller frees every string. */
#pragma once

#include "evolver/blueprint/part.h"

/* The name and text of each blueprint. A run keeps this, so that it needs no outside file. */
#define EVO_BLUEPRINTS_TYPE "a(say)"

/* Blueprints that come with the program have names that start with this. */
#define EVO_BUILT_IN_PREFIX "built-in/"

typedef struct EvoLibrary {
    MarsRules rules;
    gboolean untuned;
    gboolean tuning;
    GPtrArray *blueprints;             /* all that were read; this array owns them */
    GPtrArray *usable[EVO_ROLE_COUNT]; /* those that work under the rules */
    EvoPartCache *cache;
    struct EvoLibrary *components; /* only for evo_library_components, which locks it */
} EvoLibrary;

/* Reads and checks the built-in blueprints, if asked, and those under `paths` (may be NULL).
 * Returns a full reference. */
GVariant *evo_blueprints_read(gboolean built_in, const char *const *paths, GError **error);

/* Parses the blueprints; none is usable yet. */
EvoLibrary *evo_library_parse(GVariant *blueprints, const MarsRules *rules, gboolean tuning,
                              GError **error);

/* The blueprints that work under `rules`; there may be none. */
EvoLibrary *evo_library_new(GVariant *blueprints, const MarsRules *rules, GError **error);

void evo_library_free(EvoLibrary *library);

/* Has every gene of the built-in blueprints drawn at random. Call it before sharing. */
void evo_library_set_untuned(EvoLibrary *library, gboolean untuned);
gboolean evo_library_is_empty(const EvoLibrary *library);

/* The first blueprint of that name, usable or not, or NULL. */
const EvoBlueprint *evo_library_find_any(const EvoLibrary *library, const char *name);

/* Finds a blueprint that works under the library's rules. The error says why there is none. */
const EvoBlueprint *evo_library_find(const EvoLibrary *library, const char *name, GError **error);

/* The library whose quickscans and boots serve this one: itself, or for a tuning the built-in
 * blueprints, which are read when first asked for. If they cannot be, it has none. */
const EvoLibrary *evo_library_components(const EvoLibrary *library);

/* A line for each of the user's own blueprints that is left out, and for each alternative in
 * them that does not assemble, with the reason. */
GPtrArray *evo_library_warnings(const EvoLibrary *library);

/* A new composition around a body that is not open, if the library has one. Its genes are the
 * blueprints' own values, or drawn at random, or a mix. NULL if this draw gave none. */
char *evo_recipe_random(const EvoLibrary *library, EvoRng *rng);

/* The same around the body with that name, without a second body or a decoy. */
char *evo_recipe_random_around(const EvoLibrary *library, const char *body, EvoRng *rng);

/* `recipe`'s first body with that of `other`: behind a P-space switch if `switched`, and else side
 * by side. A switcher that is switched again gets it as its third body. NULL if they do not go
 * together. */
char *evo_recipe_join(const EvoLibrary *library, const char *recipe, const char *other,
                      gboolean switched, EvoRng *rng);

/* Adds, drops, replaces or moves a component. NULL if no such change builds. */
char *evo_recipe_recompose(const EvoLibrary *library, const char *recipe, EvoRng *rng);

/* `recipe` with a whole component of `donor`, or with some of its genes; NULL if none fits. */
char *evo_recipe_cross(const EvoLibrary *library, const char *recipe, const char *donor,
                       EvoRng *rng);

/* A warrior that the rules accept, or NULL, as when the components are too long together. */
MarsWarrior *evo_recipe_build(const EvoLibrary *library, const char *recipe, GError **error);

/* The bodies' names, such as "silk+stone": the same for recipes of one strategy. */
char *evo_recipe_family(const char *recipe);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoLibrary, evo_library_free)
