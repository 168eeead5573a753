#include "evolver/collection/import.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <string.h>

#include "evolver/base/error.h"
#include "evolver/base/field.h"
#include "evolver/collection/collection.h"
#include "mars/text.h"

struct EvoImport {
    char *folder;
    GHashTable *files;   /* from a warrior to its path */
    GHashTable *numbers; /* from a name's stem to the last number that was tried after it */
};

EvoImport *evo_import_new(const char *folder, const EvoExtractor *model, GError **error)
{
    g_autoptr(EvoImport) import = g_new0(EvoImport, 1);
    import->folder = g_strdup(folder);
    import->files = evo_code_table_new((GDestroyNotify)mars_warrior_unref, g_free);
    import->numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    if (!g_file_test(folder, G_FILE_TEST_EXISTS)) {
        return g_steal_pointer(&import);
    }
    g_autoptr(GError) cause = NULL;
    g_autoptr(GDir) listing = g_dir_open(folder, 0, &cause);
    if (listing == NULL) {
        evo_fail(error, EVO_ERROR_FAILED, "%s; give --to a folder that you can write to",
                 cause->message);
        return NULL;
    }
    g_autoptr(GPtrArray) present = evo_finding_array_new();
    EvoExtractor extractor = *model;
    extractor.findings = present;
    for (const char *name = g_dir_read_name(listing); name != NULL;
         name = g_dir_read_name(listing)) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (*name != '.' && evo_is_warrior_name(name) &&
            g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
            evo_collection_survey(path, &extractor, NULL);
        }
    }
    for (guint i = 0; i < present->len; i++) {
        const EvoFinding *finding = present->pdata[i];
        if (finding->warrior != NULL) {
            g_hash_table_insert(import->files, mars_warrior_ref(finding->warrior),
                                g_strdup(finding->source));
        }
    }
    return g_steal_pointer(&import);
}

void evo_import_free(EvoImport *import)
{
    g_free(import->folder);
    g_hash_table_unref(import->files);
    g_hash_table_unref(import->numbers);
    g_free(import);
}

const char *evo_import_find(const EvoImport *import, const EvoFinding *finding)
{
    return g_hash_table_lookup(import->files, finding->warrior);
}

/* Only lower-case letters, digits and hyphens. A nameless warrior is called after its file. */
static char *file_stem(const EvoFinding *finding)
{
    g_autofree char *base = g_path_get_basename(finding->source);
    base[strcspn(base, ".")] = '\0';
    const char *name = finding->warrior->name;
    g_autofree char *printable = mars_printable(g_str_equal(name, "Unknown") ? base : name);
    g_autofree char *ascii = g_str_to_ascii(printable, "C");
    char *stem = evo_redcode_file_name(ascii);
    *strrchr(stem, '.') = '\0';
    return stem;
}

/* "x" refuses a name that is taken, also by a link. */
static FILE *create_file(EvoImport *import, const EvoFinding *finding, char **path)
{
    g_autofree char *stem = file_stem(finding);
    guint *number = g_hash_table_lookup(import->numbers, stem);
    if (number == NULL) {
        number = g_new0(guint, 1);
        g_hash_table_insert(import->numbers, g_strdup(stem), number);
    }
    FILE *file = NULL;
    do {
        g_autofree char *name = ++*number == 1 ? g_strconcat(stem, ".red", NULL)
                                               : g_strdup_printf("%s-%u.red", stem, *number);
        g_free(*path);
        *path = g_build_filename(import->folder, name, NULL);
        file = fopen(*path, "wxe");
    } while (file == NULL && errno == EEXIST);
    return file;
}

static gboolean write_warrior(FILE *file, const EvoFinding *finding)
{
    /* The file may be passed on, so it names no folder. */
    g_autofree char *name = g_path_get_basename(finding->source);
    g_autofree char *source = evo_redcode_field(name);
    const gboolean written = fprintf(file, "%s\n;imported from %s\n", finding->text, source) > 0;
    return fclose(file) == 0 && written;
}

const char *evo_import_store(EvoImport *import, const EvoFinding *finding, GError **error)
{
    char *path = NULL;
    FILE *file = g_mkdir_with_parents(import->folder, 0777) == 0
                     ? create_file(import, finding, &path)
                     : NULL;
    const gboolean created = file != NULL;
    if (created && write_warrior(file, finding)) {
        g_hash_table_insert(import->files, mars_warrior_ref(finding->warrior), path);
        return path;
    }
    evo_fail(error, EVO_ERROR_FAILED,
             "cannot write %s: %s; put that right or choose another --to, and import again",
             path != NULL ? path : import->folder, g_strerror(errno));
    if (created) {
        g_unlink(path);
    }
    g_free(path);
    return NULL;
}
