#include "evolver/recipe/library-internals.h"

#include "evolver/base/error.h"
#include "evolver/blueprint/parser.h"

static void free_blueprint(gpointer blueprint)
{
    evo_blueprint_free(blueprint);
}

EvoLibrary *evo_library_parse(GVariant *blueprints, const MarsRules *rules, gboolean tuning,
                              GError **error)
{
    g_autoptr(EvoLibrary) library = g_new0(EvoLibrary, 1);
    library->rules = *rules;
    library->tuning = tuning;
    library->components = g_new0(EvoComponents, 1);
    g_mutex_init(&library->components->lock);
    library->blueprints = g_ptr_array_new_with_free_func(free_blueprint);
    for (EvoRole role = 0; role < EVO_ROLE_COUNT; role++) {
        library->usable[role] = g_ptr_array_new();
    }
    library->reasons = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    library->cache = evo_part_cache_new(tuning);
    for (gsize i = 0; i < g_variant_n_children(blueprints); i++) {
        const char *path = NULL;
        g_autoptr(GVariant) text = NULL;
        g_variant_get_child(blueprints, i, "(&s@ay)", &path, &text);
        g_autoptr(GBytes) bytes = g_variant_get_data_as_bytes(text);
        EvoBlueprint *blueprint = evo_blueprint_parse(path, bytes, error);
        if (blueprint == NULL) {
            return NULL;
        }
        blueprint->is_built_in = g_str_has_prefix(path, EVO_BUILT_IN_PREFIX);
        g_ptr_array_add(library->blueprints, blueprint);
    }
    return g_steal_pointer(&library);
}

/* NOLINTNEXTLINE(misc-no-recursion): a library of components has none of its own. */
void evo_library_free(EvoLibrary *library)
{
    if (library == NULL) {
        return;
    }
    evo_library_free(library->components->library);
    g_mutex_clear(&library->components->lock);
    g_free(library->components);
    evo_part_cache_free(library->cache);
    g_hash_table_unref(library->reasons);
    for (EvoRole role = 0; role < EVO_ROLE_COUNT; role++) {
        g_ptr_array_unref(library->usable[role]);
    }
    g_ptr_array_unref(library->blueprints);
    g_free(library);
}

void evo_library_set_untuned(EvoLibrary *library, gboolean untuned)
{
    library->untuned = untuned;
}

const EvoBlueprint *evo_library_find_any(const EvoLibrary *library, const char *name)
{
    for (guint i = 0; i < library->blueprints->len; i++) {
        const EvoBlueprint *blueprint = library->blueprints->pdata[i];
        if (g_strcmp0(blueprint->name, name) == 0) {
            return blueprint;
        }
    }
    return NULL;
}

const EvoBlueprint *evo_library_find(const EvoLibrary *library, const char *name, GError **error)
{
    const EvoBlueprint *blueprint = evo_library_find_any(library, name);
    const char *reason = g_hash_table_lookup(library->reasons, blueprint);
    if (blueprint == NULL) {
        evo_fail(error, EVO_ERROR_INPUT,
                 "no blueprint is named \"%s\"; 'redbreed blueprint list' gives the names", name);
    } else if (reason != NULL) {
        evo_fail(error, EVO_ERROR_INPUT, "\"%s\" does not work under these rules: %s", name,
                 reason);
        return NULL;
    }
    return blueprint;
}
