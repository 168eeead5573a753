#include "evolver/run/champion-files.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <inttypes.h>

#include "evolver/base/error.h"
#include "evolver/export/mail.h"
#include "evolver/report/champion-entry.h"
#include "evolver/storage/recorder.h"

char *evo_champion_path(const char *directory, uint64_t crowned)
{
    g_autofree char *name = g_strdup_printf("gen-%08" PRIu64 ".red", crowned);
    return g_build_filename(directory, EVO_CHAMPIONS_FOLDER, name, NULL);
}

static gboolean write_plainly(const char *path, const char *text)
{
    FILE *file = fopen(path, "we");
    if (file == NULL) {
        return FALSE;
    }
    const gboolean written = fputs(text, file) >= 0;
    return fclose(file) == 0 && written;
}

static char *without_heading(const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line != NULL; line++) {
        if (evo_is_heading(*line)) {
            **line = '\0';
        }
    }
    return g_strjoinv("", lines);
}

/* Only a champion's scores change, so a file that differs in more has been edited. */
static gboolean is_out_of_date(const char *old, const char *text)
{
    g_autofree char *old_rest = without_heading(old);
    g_autofree char *rest = without_heading(text);
    return !g_str_equal(old, text) && (*old == '\0' || g_str_equal(old_rest, rest));
}

/* The draft has one name, outside the folder, so that a kill leaves no litter among champions. */
static gboolean place_file(const char *directory, const char *path, const char *text,
                           GError **error)
{
    g_autofree char *old = NULL;
    if (g_file_get_contents(path, &old, NULL, NULL) && !is_out_of_date(old, text)) {
        return TRUE;
    }
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *draft = g_build_filename(directory, "champion.new", NULL);
    if (g_mkdir_with_parents(folder, 0777) == 0 && write_plainly(draft, text) &&
        g_rename(draft, path) == 0) {
        return TRUE;
    }
    const int cause = errno;
    g_unlink(draft);
    return evo_fail(error, EVO_ERROR_FAILED, "cannot write %s: %s; %s", path, g_strerror(cause),
                    cause == ENOSPC ? "the disk is full, so free some space"
                                    : "check the disk's free space, quota and permissions");
}

static gboolean write_champion(const char *directory, EvoArchive *archive, uint64_t crowned,
                               GError **error)
{
    g_autoptr(EvoArchivedChampion) found = evo_archive_champion(archive, crowned, error);
    if (found == NULL) {
        return FALSE;
    }
    const EvoEntry entry = evo_entry_to_send(evo_archive_state(archive)->problem, found);
    g_autofree char *text = evo_entry_text(&entry);
    g_autofree char *path = evo_champion_path(directory, crowned);
    return place_file(directory, path, text, error);
}

/* A power cut can leave a new file empty. */
static gboolean is_lost(const char *directory, uint64_t crowned)
{
    g_autofree char *path = evo_champion_path(directory, crowned);
    GStatBuf status;
    return g_stat(path, &status) != 0 || status.st_size == 0;
}

gboolean evo_champion_files_update(const char *directory, EvoArchive *archive, gboolean mend,
                                   GError **error)
{
    g_autoptr(GArray) reigns = evo_archive_reigns(archive, error);
    if (reigns == NULL) {
        return FALSE;
    }
    const uint64_t previous = evo_archive_state(archive)->previous;
    for (guint i = 0; i < reigns->len; i++) {
        const uint64_t crowned = g_array_index(reigns, EvoReign, i).crowned;
        const gboolean recent =
            i + 1 == reigns->len || g_array_index(reigns, EvoReign, i + 1).crowned > previous;
        if ((recent || (mend && is_lost(directory, crowned))) &&
            !write_champion(directory, archive, crowned, error)) {
            return FALSE;
        }
    }
    return TRUE;
}
