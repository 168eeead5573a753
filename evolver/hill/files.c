/* The members' .red files, which let the folder serve as --hill. The database is the truth: files
 * change only after a commit, and whoever opens the hill next finishes what a crash cut short. */
#include <errno.h>
#include <glib/gstdio.h>
#include <inttypes.h>
#include <unistd.h>

#include "evolver/base/error.h"
#include "evolver/export/redcode.h"
#include "evolver/hill/ledger.h"
#include "mars/assembler.h"

char *evo_member_file_name(int64_t number, const char *name)
{
    g_autofree char *file = evo_redcode_file_name(name);
    return g_strdup_printf("%06" PRId64 "-%s", number, file);
}

/* Another process may be updating the files too, so a file that has gone already is no fault. */
static gboolean check_done(int result, const char *path, GError **error)
{
    return result == 0 || errno == ENOENT ||
           evo_fail(error, EVO_ERROR_FAILED,
                    "cannot update %s: %s; put that right, then run 'redbreed hill show'", path,
                    g_strerror(errno));
}

/* Moves a file that is not the member's `text` to a hidden name that no other has. Sets
 * `*is_intact` if the file is there and is that text. */
static gboolean set_aside_if_changed(const EvoHill *hill, const char *file, const char *text,
                                     gboolean *is_intact, GPtrArray *warnings, GError **error)
{
    g_autofree char *path = g_build_filename(hill->directory, file, NULL);
    g_autofree char *found = NULL;
    *is_intact = g_file_get_contents(path, &found, NULL, NULL) && g_str_equal(found, text);
    if (found == NULL || *is_intact) {
        return TRUE;
    }
    g_autofree char *aside = g_strdup_printf("%s/.%s.changed", hill->directory, file);
    for (guint i = 2; g_file_test(aside, G_FILE_TEST_EXISTS); i++) {
        g_free(aside);
        aside = g_strdup_printf("%s/.%s.changed-%u", hill->directory, file, i);
    }
    g_ptr_array_add(warnings, g_strdup_printf("%s: warning: this was not the member's text; the "
                                              "changed file is %s",
                                              path, aside));
    return check_done(g_rename(path, aside), path, error);
}

static gboolean write_member(const EvoHill *hill, const char *file, const char *text,
                             GPtrArray *warnings, GError **error)
{
    g_autofree char *path = g_build_filename(hill->directory, file, NULL);
    gboolean is_intact = FALSE;
    if (!set_aside_if_changed(hill, file, text, &is_intact, warnings, error) || is_intact) {
        return is_intact;
    }
    /* Readers of the folder pass over hidden files, so they never see half a member. */
    g_autofree char *draft = g_strdup_printf("%s/.member-%d", hill->directory, (int)getpid());
    return g_file_set_contents(draft, text, -1, error) &&
           check_done(g_rename(draft, path), path, error);
}

/* The text of the former member that had this file, or NULL. */
static char *former_text(const EvoHill *hill, const char *file)
{
    const int64_t number = g_ascii_strtoll(file, NULL, 10);
    g_autoptr(EvoStatement) row =
        evo_statement_new(hill->database,
                          "SELECT name, text FROM entries JOIN sources USING "
                          "(number) WHERE number = %jd AND left_at > 0",
                          number);
    if (!evo_statement_step(row)) {
        return NULL;
    }
    g_autofree char *expected = evo_member_file_name(number, evo_column_text(row));
    return g_str_equal(file, expected) ? g_strdup(evo_column_text(row)) : NULL;
}

static gboolean remove_former_members(const EvoHill *hill, GHashTable *members, GPtrArray *warnings,
                                      GError **error)
{
    g_autoptr(GDir) folder = g_dir_open(hill->directory, 0, error);
    if (folder == NULL) {
        return FALSE;
    }
    for (const char *file = NULL; (file = g_dir_read_name(folder)) != NULL;) {
        if (*file == '.' || g_hash_table_contains(members, file) ||
            !g_regex_match_simple("\\.(red|rc)$", file, G_REGEX_CASELESS | G_REGEX_RAW, 0)) {
            continue;
        }
        g_autofree char *path = g_build_filename(hill->directory, file, NULL);
        g_autofree char *text = former_text(hill, file);
        gboolean is_intact = FALSE;
        if (text == NULL) {
            g_autofree char *shown = mars_printable(path);
            g_ptr_array_add(warnings, g_strdup_printf("%s: warning: this is not a member, but "
                                                      "--hill would read it; move it elsewhere",
                                                      shown));
        } else if (!set_aside_if_changed(hill, file, text, &is_intact, warnings, error) ||
                   (is_intact && !check_done(g_unlink(path), path, error))) {
            return FALSE;
        }
    }
    return TRUE;
}

/* No challenge can commit during the read transaction, so processes that update at the same time
 * write the same files. */
gboolean evo_hill_mend(EvoHill *hill, GPtrArray *warnings, GError **error)
{
    g_autoptr(EvoTransaction) transaction = evo_transaction_read(hill->database);
    if (evo_database_is_copy(hill->database)) {
        /* This is a trial, or a challenge on another machine will update the files. */
        return evo_transaction_commit(transaction, error);
    }
    g_autoptr(GHashTable) members = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(EvoStatement) row = evo_statement_new(
        hill->database,
        "SELECT number, name, text FROM entries JOIN sources USING (number) WHERE left_at = 0");
    while (evo_statement_step(row)) {
        const int64_t number = evo_column_int(row);
        char *file = evo_member_file_name(number, evo_column_text(row));
        g_hash_table_add(members, file);
        if (!write_member(hill, file, evo_column_text(row), warnings, error)) {
            return FALSE;
        }
    }
    return remove_former_members(hill, members, warnings, error) &&
           evo_transaction_commit(transaction, error);
}
