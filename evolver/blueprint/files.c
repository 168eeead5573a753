/* Gathers blueprints from files and folders. */
#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#include "evolver/base/error.h"
#include "evolver/base/paths.h"
#include "evolver/blueprint/shelf.h"

enum { MAX_FILE_SIZE = 1024 * 1024, MAX_FOLDER_DEPTH = 8 };

static gboolean fail_to_read(const char *name, GError **error)
{
    return evo_fail(error, EVO_ERROR_INPUT,
                    "cannot read %s: %s; check the path and its permissions", name,
                    g_strerror(errno));
}

static GBytes *read_bytes(const char *path, const char *name, GError **error)
{
    FILE *file = g_fopen(path, "rb");
    if (file == NULL) {
        fail_to_read(name, error);
        return NULL;
    }
    g_autofree char *data = g_malloc(MAX_FILE_SIZE + 1);
    const gsize size = fread(data, 1, MAX_FILE_SIZE + 1, file);
    const gboolean read = !ferror(file) || fail_to_read(name, error);
    fclose(file);
    if (read && size > MAX_FILE_SIZE) {
        evo_fail(error, EVO_ERROR_INPUT,
                 "%s is larger than %d bytes; give a file that holds one warrior's source", name,
                 MAX_FILE_SIZE);
        return NULL;
    }
    return read ? g_bytes_new(data, size) : NULL;
}

static gboolean add_file(GVariantBuilder *found, const char *path, const char *name, GError **error)
{
    g_autoptr(GBytes) bytes = read_bytes(path, name, error);
    g_autoptr(EvoBlueprint) checked =
        bytes != NULL ? evo_blueprint_parse(name, bytes, error) : NULL;
    if (checked == NULL) {
        return FALSE;
    }
    g_variant_builder_add(found, "(s@ay)", name,
                          g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, bytes, TRUE));
    return TRUE;
}

static int compare_names(gconstpointer a, gconstpointer b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Sorted, since the order of blueprints steers a run. */
static GPtrArray *list_folder(const char *path, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(GDir) folder = g_dir_open(path, 0, &cause);
    if (folder == NULL) {
        evo_fail(error, EVO_ERROR_INPUT, "cannot read blueprints: %s", cause->message);
        return NULL;
    }
    GPtrArray *entries = g_ptr_array_new_with_free_func(g_free);
    for (const char *entry = g_dir_read_name(folder); entry != NULL;
         entry = g_dir_read_name(folder)) {
        if (entry[0] != '.') {
            g_ptr_array_add(entries, g_strdup(entry));
        }
    }
    g_ptr_array_sort(entries, compare_names);
    return entries;
}

/* Returns the number of files added, or -1.
 * NOLINTNEXTLINE(misc-no-recursion): MAX_FOLDER_DEPTH bounds it. */
static int add_folder(GVariantBuilder *found, const char *path, const char *name, guint depth,
                      GError **error)
{
    g_autoptr(GPtrArray) entries = list_folder(path, error);
    int count = entries != NULL ? 0 : -1;
    for (guint i = 0; count >= 0 && i < entries->len; i++) {
        g_autofree char *shown = g_filename_display_name(entries->pdata[i]);
        g_autofree char *lower = g_ascii_strdown(shown, -1);
        g_autofree char *inner_path = g_build_filename(path, entries->pdata[i], NULL);
        g_autofree char *inner_name = g_build_filename(name, shown, NULL);
        int added = 0;
        if (g_file_test(inner_path, G_FILE_TEST_IS_DIR)) {
            added = depth < MAX_FOLDER_DEPTH
                        ? add_folder(found, inner_path, inner_name, depth + 1, error)
                        : 0;
        } else if (g_str_has_suffix(lower, ".red") || g_str_has_suffix(lower, ".rc")) {
            added = add_file(found, inner_path, inner_name, error) ? 1 : -1;
        }
        count = added >= 0 ? count + added : -1;
    }
    return count;
}

static gboolean add_path(GVariantBuilder *found, const char *path, GError **error)
{
    g_autofree char *name = g_filename_display_name(path);
    if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
        return add_file(found, path, name, error);
    }
    const int count = add_folder(found, path, name, 0, error);
    return count > 0 || (count == 0 &&
                         evo_fail(error, EVO_ERROR_INPUT,
                                  "%s holds no blueprint; give their files the ending .red", name));
}

GVariant *evo_blueprints_read(gboolean built_in, const char *const *paths, GError **error)
{
    g_auto(GVariantBuilder) found = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE(EVO_BLUEPRINTS_TYPE));
    g_autofree char *folder = evo_data_path("blueprints");
    if (built_in && add_folder(&found, folder, EVO_BUILT_IN_PREFIX, 0, error) < 0) {
        g_prefix_error(error, "the built-in blueprints are damaged; install the program again, or "
                              "set REDBREED_DATA to its seeds folder: ");
        return NULL;
    }
    for (; paths != NULL && *paths != NULL; paths++) {
        if (!add_path(&found, *paths, error)) {
            return NULL;
        }
    }
    return g_variant_ref_sink(g_variant_builder_end(&found));
}
