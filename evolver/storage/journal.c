#include "evolver/storage/journal.h"

#include <gio/gio.h>
#include <glib/gstdio.h>

static char *journal_path(const char *database)
{
    return g_strconcat(database, "-journal", NULL);
}

/* SQLite leaves the journal's first byte zero until it is about to change the database. */
gboolean evo_journal_is_hot(const char *database)
{
    g_autofree char *path = journal_path(database);
    FILE *file = fopen(path, "rbe");
    if (file == NULL) {
        return FALSE;
    }
    const int first = fgetc(file);
    fclose(file);
    return first > 0;
}

void evo_journal_remove(const char *database)
{
    g_autofree char *path = journal_path(database);
    g_unlink(path);
}

static gboolean copy_file(const char *from, const char *to, GError **error)
{
    g_autoptr(GFile) source = g_vfs_get_file_for_path(g_vfs_get_local(), from);
    g_autoptr(GFile) target = g_vfs_get_file_for_path(g_vfs_get_local(), to);
    return g_file_copy(source, target, G_FILE_COPY_TARGET_DEFAULT_PERMS, NULL, NULL, NULL, error);
}

/* NULL if it cannot be read. */
static GBytes *read_file(const char *path)
{
    char *data = NULL;
    gsize size = 0;
    return g_file_get_contents(path, &data, &size, NULL) ? g_bytes_new_take(data, size) : NULL;
}

/* A page is changed only after the journal holds its old contents, and each journal has a random
 * number of its own. So a journal that is the same before and after the database is copied can
 * undo every change that the copy caught. */
EvoDatabaseCopy *evo_database_copy_new(const char *database, GError **error)
{
    char *folder = g_dir_make_tmp("redbreed-XXXXXX", error);
    if (folder == NULL) {
        return NULL;
    }
    g_autoptr(EvoDatabaseCopy) copy = g_new0(EvoDatabaseCopy, 1);
    copy->folder = folder;
    copy->database = g_build_filename(folder, "copy.sqlite", NULL);
    g_autofree char *journal = journal_path(database);
    g_autofree char *copied_journal = journal_path(copy->database);
    g_autoptr(GError) cause = NULL;
    if (!copy_file(journal, copied_journal, &cause) ||
        !copy_file(database, copy->database, &cause)) {
        if (cause->code != G_IO_ERROR_NOT_FOUND) {
            g_propagate_error(error, g_steal_pointer(&cause));
            return NULL;
        }
        return g_steal_pointer(&copy);
    }
    g_autoptr(GBytes) before = read_file(copied_journal);
    g_autoptr(GBytes) after = read_file(journal);
    copy->consistent = before != NULL && after != NULL && g_bytes_equal(before, after);
    return g_steal_pointer(&copy);
}

void evo_database_copy_free(EvoDatabaseCopy *copy)
{
    evo_journal_remove(copy->database);
    g_unlink(copy->database);
    g_rmdir(copy->folder);
    g_free(copy->database);
    g_free(copy->folder);
    g_free(copy);
}
