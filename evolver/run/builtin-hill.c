#include "evolver/run/builtin-hill.h"

#include "evolver/analysis/behaviour.h"
#include "evolver/base/error.h"
#include "evolver/base/paths.h"
#include "evolver/blueprint/alleles.h"
#include "evolver/collection/collection.h"
#include "evolver/recipe/library.h"

enum { ENOUGH_WARRIORS = 10, FILLED_SIZE = 24, MOST_DRAWS = 400, MOST_RANDOM_DRAWS = 4000 };

/* Empty if there is no such hill, or none of it fits. */
static GPtrArray *load_fitting(const char *name, const MarsRules *rules)
{
    g_autofree char *relative = g_build_filename("hills", name, NULL);
    g_autofree char *folder = evo_data_path(relative);
    const char *const paths[] = {folder, NULL};
    GPtrArray *hill = evo_collection_load(paths, rules, "hill", EVO_BAD_FILES_SKIP, NULL, NULL);
    return hill != NULL ? hill : mars_warrior_array_new();
}

/* Keeps in `*hill` the largest of the hills for a core of `core_size`, or of all for 0. */
static void try_presets(const MarsRules *rules, uint32_t core_size, GPtrArray **hill)
{
    for (guint i = 0; mars_rules_preset(i) != NULL; i++) {
        const MarsRules *preset = mars_rules_preset(i);
        if (core_size == 0 || preset->core_size == core_size) {
            g_autoptr(GPtrArray) other = load_fitting(preset->name, rules);
            if (other->len > (*hill)->len) {
                g_ptr_array_unref(*hill);
                *hill = g_steal_pointer(&other);
            }
        }
    }
}

static void add_if_new(GPtrArray *hill, MarsWarrior *warrior, const char *family)
{
    if (g_ptr_array_find_with_equal_func(hill, warrior, (GEqualFunc)mars_warrior_same_code, NULL)) {
        return;
    }
    g_free(warrior->name);
    warrior->name = g_strdup_printf("%s %u", family, hill->len + 1);
    g_free(warrior->author);
    warrior->author = g_strdup("redbreed");
    g_ptr_array_add(hill, mars_warrior_ref(warrior));
}

static gboolean fill_from_blueprints(GPtrArray *hill, const MarsRules *rules, GError **error)
{
    g_autoptr(GVariant) blueprints = evo_blueprints_read(TRUE, NULL, error);
    g_autoptr(EvoLibrary) library =
        blueprints != NULL ? evo_library_new(blueprints, rules, error) : NULL;
    if (library == NULL) {
        return FALSE;
    }
    EvoRng rng = evo_rng_new(rules->core_size, 0);
    for (guint i = 0; i < MOST_DRAWS && hill->len < FILLED_SIZE && !evo_library_is_empty(library);
         i++) {
        g_autofree char *recipe = evo_recipe_random(library, &rng);
        g_autoptr(MarsWarrior) warrior =
            recipe != NULL ? evo_recipe_build(library, recipe, NULL) : NULL;
        if (warrior != NULL) {
            g_autofree char *family = evo_recipe_family(recipe);
            add_if_new(hill, warrior, family);
        }
    }
    return TRUE;
}

/* For rules whose bans leave too few blueprints: random code that outlives a round by itself. */
static void fill_at_random(GPtrArray *hill, const MarsRules *rules)
{
    EvoRng rng = evo_rng_new(rules->core_size, 1);
    for (guint i = 0; i < MOST_RANDOM_DRAWS && hill->len < FILLED_SIZE; i++) {
        g_autoptr(MarsWarrior) warrior = evo_random_warrior(rules, &rng);
        const EvoBehaviour alone = evo_behaviour_of(rules, warrior, rules->core_size);
        if (evo_behaviour_survives(&alone)) {
            add_if_new(hill, warrior, "random");
        }
    }
}

GPtrArray *evo_builtin_hill(const MarsRules *rules, GError **error)
{
    g_autofree char *folder = evo_data_path("hills");
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR)) {
        evo_fail(error, EVO_ERROR_FAILED,
                 "the built-in hills are not in %s; install redbreed again, or give a --hill",
                 folder);
        return NULL;
    }
    g_autoptr(GPtrArray) hill = load_fitting(rules->name, rules);
    if (hill->len < ENOUGH_WARRIORS) {
        try_presets(rules, rules->core_size, &hill);
    }
    if (hill->len < ENOUGH_WARRIORS && !fill_from_blueprints(hill, rules, error)) {
        return NULL;
    }
    if (hill->len == 0) {
        try_presets(rules, 0, &hill);
    }
    if (hill->len < ENOUGH_WARRIORS) {
        fill_at_random(hill, rules);
    }
    if (hill->len == 0) {
        evo_fail(error, EVO_ERROR_USAGE, "no built-in warrior fits these rules; give a --hill");
        return NULL;
    }
    return g_steal_pointer(&hill);
}
