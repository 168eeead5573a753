#include "evolver/collection/walk.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdint.h>
#include <string.h>

#include "evolver/base/error.h"
#include "evolver/base/format.h"
#include "evolver/collection/mime.h"
#include "evolver/collection/text.h"
#include "evolver/collection/unpack.h"
#include "mars/text.h"

typedef struct {
    EvoFileVisitor visit;
    gpointer data;
    GHashTable *folders; /* those already seen, which links could lead back to */
    EvoUnpacked unpacked;
    gboolean sources_only;
} Walk;

static gboolean has_ending(const char *name, const char *ending)
{
    const gsize length = strlen(name);
    return length >= strlen(ending) &&
           g_ascii_strcasecmp(name + length - strlen(ending), ending) == 0;
}

gboolean evo_is_warrior_name(const char *name)
{
    return has_ending(name, ".red") || has_ending(name, ".rc");
}

gboolean evo_is_page_name(const char *name)
{
    return has_ending(name, ".html") || has_ending(name, ".htm") || has_ending(name, ".xhtml");
}

static gboolean is_compressed_name(const char *name)
{
    return has_ending(name, ".gz") || has_ending(name, ".tgz") || has_ending(name, ".bz2") ||
           has_ending(name, ".xz") || has_ending(name, ".zst");
}

/* Whether a file in a folder or archive is left unread because of its name. Documents are, since
 * one that quotes a warrior would add it to a hill. */
static gboolean is_ignored_name(const char *name)
{
    static const char *const endings[] = {".md", ".html", ".json", ".csv", ".bak", ".orig", "~"};
    if (*name == '.' || g_str_equal(name, "__MACOSX")) {
        return !g_str_equal(name, ".") && !g_str_equal(name, "..");
    }
    for (guint i = 0; i < G_N_ELEMENTS(endings); i++) {
        if (has_ending(name, endings[i])) {
            return TRUE;
        }
    }
    return !evo_is_warrior_name(name) &&
           (g_ascii_strncasecmp(name, "README", 6) == 0 || strstr(name, ".sqlite") != NULL);
}

static gboolean is_in_ignored_path(const char *entry)
{
    g_auto(GStrv) parts = g_strsplit_set(entry, "/\\", EVO_MAX_FOLDER_DEPTH);
    for (char **part = parts; *part != NULL; part++) {
        if (is_ignored_name(*part)) {
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean is_wanted(const Walk *walk, const char *name)
{
    return !walk->sources_only || evo_is_warrior_name(name);
}

static void pass_over(const Walk *walk, const char *name, const char *reason)
{
    walk->visit(&(EvoFile){.name = name, .reason = reason}, walk->data);
}

static void report(const Walk *walk, const char *name, const char *cause)
{
    g_autofree char *reason = evo_printable("%s: error: %s", name, cause);
    walk->visit(&(EvoFile){.name = name, .reason = reason, .bad = TRUE}, walk->data);
}

static const char reason_to_ignore[] =
    "by its name, it is hidden, a backup or a document; such a file is read only if you name it";

/* NOLINTBEGIN(misc-no-recursion): folders and archives nest, to bounded depths */
static void walk_bytes(Walk *walk, const char *name, GBytes *bytes, guint depth);

static void walk_entries(Walk *walk, const char *name, const GPtrArray *entries, guint depth)
{
    for (guint i = 0; i < entries->len; i++) {
        EvoArchiveEntry *entry = entries->pdata[i];
        g_autofree char *inner =
            entry->name != NULL ? g_strconcat(name, "/", entry->name, NULL) : g_strdup(name);
        g_autoptr(GBytes) content = g_steal_pointer(&entry->bytes);
        if (entry->name != NULL && is_in_ignored_path(entry->name)) {
            pass_over(walk, inner, reason_to_ignore);
        } else if (entry->name != NULL && !is_wanted(walk, entry->name)) {
            continue;
        } else if (content == NULL) {
            walk->visit(
                &(EvoFile){.name = inner,
                           .reason = "it is a link that leads out of the archive, or a device",
                           .warn = evo_is_warrior_name(inner)},
                walk->data);
        } else {
            walk_bytes(walk, inner, content, depth + 1);
        }
    }
}

static void walk_bytes(Walk *walk, const char *name, GBytes *bytes, guint depth)
{
    if (depth == 0) {
        walk->unpacked = (EvoUnpacked){0};
    }
    g_autoptr(GError) error = NULL;
    const gboolean is_archive = evo_is_archive(bytes);
    g_autoptr(GPtrArray) entries = is_archive ? NULL : evo_mime_parts(bytes);
    if ((is_archive || entries != NULL) && depth >= EVO_MAX_ARCHIVE_DEPTH) {
        report(walk, name, "archives nest deeper than the limit of 3; unpack the outer ones");
    } else if (is_archive && (entries = evo_unpack(bytes, &walk->unpacked, &error)) == NULL) {
        report(walk, name, error->message);
    } else if (entries != NULL) {
        walk_entries(walk, name, entries, depth);
    } else if (has_ending(name, ".zip") || (depth == 0 && is_compressed_name(name))) {
        report(walk, name,
               "it is not the archive that its name says; fetch it again, or rename it");
    } else {
        walk->visit(&(EvoFile){.name = name, .bytes = bytes}, walk->data);
    }
}

static void walk_file(Walk *walk, const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = mars_read_file(path, EVO_MAX_TEXT_SIZE, &error);
    if (bytes == NULL) {
        walk->visit(&(EvoFile){.name = path, .reason = error->message, .bad = TRUE}, walk->data);
    } else {
        walk_bytes(walk, g_str_equal(path, "-") ? "standard input" : path, bytes, 0);
    }
}

static GPtrArray *list_folder(const char *path, GError **error)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, error);
    if (folder == NULL) {
        return NULL;
    }
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name = g_dir_read_name(folder); name != NULL; name = g_dir_read_name(folder)) {
        g_ptr_array_add(names, g_strdup(name));
    }
    g_ptr_array_sort(names, evo_compare_strings);
    return names;
}

static void walk_folder(Walk *walk, const char *path, const GStatBuf *status, guint depth)
{
    if (!g_hash_table_add(walk->folders, g_strdup_printf("%ju:%ju", (uintmax_t)status->st_dev,
                                                         (uintmax_t)status->st_ino))) {
        pass_over(walk, path, "it leads to a folder that was already read");
        return;
    }
    if (depth == EVO_MAX_FOLDER_DEPTH) {
        report(walk, path, "folders nest deeper than the limit of 64; name an inner one");
        return;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) names = list_folder(path, &error);
    if (names == NULL) {
        report(walk, path, error->message);
        return;
    }
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *inner = g_build_filename(path, names->pdata[i], NULL);
        GStatBuf found;
        if (is_ignored_name(names->pdata[i])) {
            pass_over(walk, inner, reason_to_ignore);
        } else if (g_stat(inner, &found) != 0 || S_ISREG(found.st_mode)) {
            if (is_wanted(walk, inner)) {
                walk_file(walk, inner);
            }
        } else if (S_ISDIR(found.st_mode)) {
            walk_folder(walk, inner, &found, depth + 1);
        } else {
            pass_over(walk, inner, "it is a pipe or a device, not a file");
        }
    }
}
/* NOLINTEND(misc-no-recursion) */

static gboolean walk_path(Walk walk, const char *path, GError **error)
{
    g_autoptr(GHashTable) folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    walk.folders = folders;
    GStatBuf status = {0};
    if (!g_str_equal(path, "-") && g_stat(path, &status) != 0) {
        const char *cause = g_strerror(errno);
        g_autofree char *shown = mars_printable(path);
        return evo_fail(error, EVO_ERROR_INPUT, "cannot read %s: %s; check the path", shown, cause);
    }
    if (S_ISDIR(status.st_mode)) {
        walk_folder(&walk, path, &status, 0);
    } else {
        walk_file(&walk, path);
    }
    return TRUE;
}

gboolean evo_walk(const char *path, EvoFileVisitor visit, gpointer data, GError **error)
{
    return walk_path((Walk){.visit = visit, .data = data}, path, error);
}

gboolean evo_walk_sources(const char *path, EvoFileVisitor visit, gpointer data, GError **error)
{
    return walk_path((Walk){.visit = visit, .data = data, .sources_only = TRUE}, path, error);
}

void evo_walk_bytes(const char *name, GBytes *bytes, EvoFileVisitor visit, gpointer data)
{
    Walk walk = {.visit = visit, .data = data};
    walk_bytes(&walk, name, bytes, 0);
}
