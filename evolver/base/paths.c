#include "evolver/base/paths.h"

/* The folder that holds the running program, or NULL if the system does not say. */
static char *program_dir(void)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    return program != NULL ? g_path_get_dirname(program) : NULL;
}

char *evo_source_dir(void)
{
    g_autofree char *folder = program_dir();
    if (folder == NULL) {
        return NULL;
    }
    g_autofree char *marker = g_build_filename(folder, "source-dir", NULL);
    char *source = NULL;
    g_file_get_contents(marker, &source, NULL, NULL);
    return source;
}

char *evo_data_path(const char *relative)
{
    const char *chosen = g_getenv("REDBREED_DATA");
    if (chosen != NULL) {
        return g_build_filename(chosen, relative, NULL);
    }
    g_autofree char *source = evo_source_dir();
    if (source != NULL) {
        return g_build_filename(source, "seeds", relative, NULL);
    }
    /* Looking beside the program first lets an installed tree be moved. The program is in
     * bin/, and its helpers in libexec/redbreed/. */
    static const char *const places[] = {"../share/redbreed", "../../share/redbreed"};
    g_autofree char *folder = program_dir();
    for (guint i = 0; folder != NULL && i < G_N_ELEMENTS(places); i++) {
        g_autofree char *beside = g_canonicalize_filename(places[i], folder);
        if (g_file_test(beside, G_FILE_TEST_IS_DIR)) {
            return g_build_filename(beside, relative, NULL);
        }
    }
    return g_build_filename(PKGDATADIR, relative, NULL);
}

char *evo_helper_path(const char *name)
{
    static const char *const places[] = {".", "../libexec/redbreed"};
    g_autofree char *folder = program_dir();
    for (guint i = 0; folder != NULL && i < G_N_ELEMENTS(places); i++) {
        g_autofree char *place = g_canonicalize_filename(places[i], folder);
        g_autofree char *path = g_build_filename(place, name, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_EXECUTABLE)) {
            return g_steal_pointer(&path);
        }
    }
    return g_build_filename(PKGLIBEXECDIR, name, NULL);
}
