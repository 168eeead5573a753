#include "evolver/recipe/library.h"

#include <string.h>

#include "evolver/base/error.h"
#include "evolver/base/paths.h"
#include "evolver/blueprint/parser.h"
#include "evolver/collection/walk.h"

enum { MAX_FILE_SIZE = 1024 * 1024 };

typedef struct {
    GVariantBuilder *found;
    const char *path;
    const char *prefix; /* stands for `path` in the blueprints' names, unless NULL */
    guint count;
    GError *error; /* the first */
} Gathering;

static void add_file(const EvoFile *file, gpointer data)
{
    Gathering *gathering = data;
    if (gathering->error != NULL || (file->bytes == NULL && !file->bad)) {
        return;
    }
    if (file->bytes == NULL) {
        evo_fail(&gathering->error, EVO_ERROR_INPUT, "%s", file->reason);
        return;
    }
    g_autofree char *path =
        gathering->prefix != NULL
            ? g_build_filename(gathering->prefix, file->name + strlen(gathering->path), NULL)
            : g_strdup(file->name);
    g_autofree char *name = mars_printable(path);
    if (g_bytes_get_size(file->bytes) > MAX_FILE_SIZE) {
        evo_fail(&gathering->error, EVO_ERROR_INPUT,
                 "%s is larger than %d bytes; give a file that holds one warrior's source", name,
                 MAX_FILE_SIZE);
        return;
    }
    g_autoptr(EvoBlueprint) checked = evo_blueprint_parse(name, file->bytes, &gathering->error);
    if (checked != NULL) {
        g_variant_builder_add(
            gathering->found, "(s@ay)", name,
            g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, file->bytes, TRUE));
        gathering->count++;
    }
}

static gboolean add_path(GVariantBuilder *found, const char *path, const char *prefix,
                         GError **error)
{
    Gathering gathering = {.found = found, .path = path, .prefix = prefix};
    if (!evo_walk_sources(path, add_file, &gathering, error)) {
        return FALSE;
    }
    if (gathering.error != NULL) {
        g_propagate_error(error, gathering.error);
        return FALSE;
    }
    g_autofree char *name = mars_printable(path);
    return gathering.count > 0 ||
           evo_fail(error, EVO_ERROR_INPUT,
                    "%s holds no blueprint; give their files the ending .red", name);
}

GVariant *evo_blueprints_read(gboolean built_in, const char *const *paths, GError **error)
{
    g_auto(GVariantBuilder) found = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE(EVO_BLUEPRINTS_TYPE));
    g_autofree char *folder = evo_data_path("blueprints");
    if (built_in && !add_path(&found, folder, EVO_BUILT_IN_PREFIX, error)) {
        g_prefix_error(error, "the built-in blueprints are damaged; install the program again, or "
                              "set REDBREED_DATA to its seeds folder: ");
        return NULL;
    }
    for (; paths != NULL && *paths != NULL; paths++) {
        if (!add_path(&found, *paths, NULL, error)) {
            return NULL;
        }
    }
    return g_variant_ref_sink(g_variant_builder_end(&found));
}

EvoLibrary *evo_library_parse(GVariant *blueprints, const MarsRules *rules, gboolean tuning,
                              GError **error)
{
    g_autoptr(EvoLibrary) library = g_new0(EvoLibrary, 1);
    library->rules = *rules;
    library->tuning = tuning;
    library->blueprints = g_ptr_array_new_with_free_func((GDestroyNotify)evo_blueprint_free);
    for (EvoRole role = 0; role < EVO_ROLE_COUNT; role++) {
        library->usable[role] = g_ptr_array_new();
    }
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
    evo_library_free(library->components);
    evo_part_cache_free(library->cache);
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
    if (blueprint == NULL) {
        evo_fail(error, EVO_ERROR_INPUT,
                 "no blueprint is named \"%s\"; 'redbreed blueprint list' gives the names", name);
    } else if (blueprint->objection != NULL) {
        evo_fail(error, EVO_ERROR_INPUT, "\"%s\" does not work under these rules: %s", name,
                 blueprint->objection);
        return NULL;
    }
    return blueprint;
}
