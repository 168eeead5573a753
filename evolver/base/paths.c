#include "evolver/base/paths.h"

/* The path from the folder of the running program, or NULL unless what is there passes `test`. */
static char *beside_program(const char *name, GFileTest test)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = program != NULL ? g_path_get_dirname(program) : NULL;
    g_autofree char *path = folder != NULL ? g_canonicalize_filename(name, folder) : NULL;
    return path != NULL && g_file_test(path, test) ? g_steal_pointer(&path) : NULL;
}

char *evo_source_dir(void)
{
    g_autofree char *marker = beside_program("source-dir", G_FILE_TEST_EXISTS);
    char *source = NULL;
    return marker != NULL && g_file_get_contents(marker, &source, NULL, NULL) ? source : NULL;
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
    g_autofree char *folder = beside_program("../share/redbreed", G_FILE_TEST_IS_DIR);
    folder = folder != NULL ? folder : beside_program("../../share/redbreed", G_FILE_TEST_IS_DIR);
    return g_build_filename(folder != NULL ? folder : PKGDATADIR, relative, NULL);
}

char *evo_helper_path(const char *name)
{
    g_autofree char *installed = g_build_filename("../libexec/redbreed", name, NULL);
    char *path = beside_program(name, G_FILE_TEST_IS_EXECUTABLE);
    path = path != NULL ? path : beside_program(installed, G_FILE_TEST_IS_EXECUTABLE);
    return path != NULL ? path : g_build_filename(PKGLIBEXECDIR, name, NULL);
}
