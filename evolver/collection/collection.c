#include "evolver/collection/collection.h"

#include "evolver/base/error.h"
#include "mars/assembler.h"

static gint compare_paths(gconstpointer a, gconstpointer b)
{
    return g_strcmp0(*(const char *const *)a, *(const char *const *)b);
}

static GPtrArray *list_files(const char *path)
{
    GPtrArray *files = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    if (folder == NULL) {
        g_ptr_array_add(files, g_strdup(path));
        return files;
    }
    for (const char *name = NULL; (name = g_dir_read_name(folder)) != NULL;) {
        if (*name != '.' && !g_str_has_prefix(name, "README") && !g_str_has_suffix(name, ".md") &&
            strstr(name, ".sqlite") == NULL) {
            g_ptr_array_add(files, g_build_filename(path, name, NULL));
        }
    }
    g_ptr_array_sort(files, compare_paths);
    return files;
}

GPtrArray *evo_collection_load(const char *const *paths, const MarsRules *rules, const char *role,
                               EvoBadFiles bad_files, GPtrArray *warnings, GError **error)
{
    g_autoptr(GPtrArray) warriors = mars_warrior_array_new();
    const MarsAssemblyOptions options = {.warriors = rules->warriors, .rounds = 1};
    for (; *paths != NULL; paths++) {
        const guint before = warriors->len;
        g_autoptr(GPtrArray) files = list_files(*paths);
        for (guint i = 0; i < files->len; i++) {
            g_autoptr(GError) cause = NULL;
            g_autoptr(MarsWarrior) warrior =
                mars_assemble_file(files->pdata[i], rules, &options, &cause);
            if (warrior != NULL && mars_rules_check_warrior(rules, warrior, &cause)) {
                g_ptr_array_add(warriors, g_steal_pointer(&warrior));
            } else if (bad_files == EVO_BAD_FILES_FAIL) {
                g_propagate_error(error, g_steal_pointer(&cause));
                return NULL;
            } else if (warnings != NULL) {
                g_ptr_array_add(warnings, g_strdup(cause->message));
            }
        }
        if (warriors->len == before) {
            evo_fail(error, EVO_ERROR_INPUT, "no warriors for the %s in %s", role, *paths);
            return NULL;
        }
    }
    return g_steal_pointer(&warriors);
}

gboolean evo_collection_guess_rules(G_GNUC_UNUSED const char *const *paths,
                                    G_GNUC_UNUSED MarsRules *rules)
{
    return FALSE;
}
