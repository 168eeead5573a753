#include "evolver/storage/schema.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "evolver/base/error.h"

/* A new run gets these tables of format 1, and is then upgraded as an old one is. */
const EvoFormat evo_run_format = {
    .noun = "run",
    .application_id = 0x52427275, /* "RBru" */
    .version = 4,
    .schema =
        "CREATE TABLE run (created INTEGER, program TEXT, command TEXT, tuning INTEGER,"
        "  rules BLOB, settings BLOB, blueprints BLOB);"
        "CREATE TABLE stages (stage INTEGER PRIMARY KEY, generation INTEGER, description TEXT,"
        "  hill BLOB, holdout BLOB, seeds BLOB);"
        "CREATE TABLE checkpoint (generation INTEGER, saved INTEGER, previous INTEGER, state BLOB);"
        "CREATE TABLE generations (generation INTEGER PRIMARY KEY, milliseconds INTEGER,"
        "  rounds INTEGER, children INTEGER, best INTEGER, mean INTEGER, champion INTEGER,"
        "  holdout INTEGER);"
        "CREATE TABLE individuals (individual INTEGER PRIMARY KEY, digest TEXT UNIQUE, data BLOB);"
        "CREATE TABLE champions (crowned INTEGER PRIMARY KEY, score REAL, margin REAL,"
        "  rounds INTEGER, holdout REAL, holdout_margin REAL, holdout_rounds INTEGER,"
        "  stage INTEGER, ancestry BLOB, tallies BLOB, holdout_tallies BLOB);"
        "CREATE TABLE elites (map_column INTEGER, map_row INTEGER, ancestry BLOB);"
        "CREATE TABLE operators (name TEXT, tries INTEGER, gains INTEGER, points REAL);"
        "PRAGMA user_version = 1",
};

/* Each turns its format into the next. */
static const char *const upgrades[] = {
    /* seed_result has at most one row: the best descendant as in `champions`, then the best seed.
     */
    [1] = "ALTER TABLE generations ADD COLUMN islands TEXT;"
          "CREATE TABLE seed_texts (seeds INTEGER PRIMARY KEY, texts BLOB);"
          "CREATE TABLE seed_result (crowned INTEGER, score REAL, margin REAL, rounds INTEGER,"
          "  holdout REAL, holdout_margin REAL, holdout_rounds INTEGER, stage INTEGER,"
          "  ancestry BLOB, tallies BLOB, holdout_tallies BLOB, seed INTEGER, seed_score REAL,"
          "  seed_margin REAL, seed_rounds INTEGER);"
          "PRAGMA user_version = 2",
    /* A row only for a run that has tournament rules or a task, and a stage that has weights. */
    [2] = "CREATE TABLE contest (tournament BLOB, task BLOB);"
          "CREATE TABLE weights (stage INTEGER PRIMARY KEY, weights BLOB);"
          "PRAGMA user_version = 3",
    /* What the run was given to start from, and how its designs stand. */
    [3] = "CREATE TABLE prior (recipes BLOB);"
          "CREATE TABLE experience (number INTEGER PRIMARY KEY, record BLOB);"
          "CREATE TABLE designs (best BLOB, score REAL, standard_error REAL, share REAL,"
          "  gained INTEGER);"
          "PRAGMA user_version = 4",
};

int64_t evo_run_format_of(EvoDatabase *database)
{
    return evo_database_run(database, "PRAGMA user_version");
}

void evo_run_format_upgrade(EvoDatabase *database)
{
    for (int64_t from = evo_run_format_of(database); from > 0 && from < evo_run_format.version;
         from++) {
        evo_database_run_script(database, upgrades[from]);
    }
}

char *evo_run_database_path(const char *directory, GError **error)
{
    g_autofree char *path = g_build_filename(directory, EVO_RUN_DATABASE, NULL);
    GStatBuf status;
    if (g_stat(path, &status) == 0) {
        return g_steal_pointer(&path);
    }
    const int cause = errno;
    const gboolean empty = cause == ENOENT && g_file_test(directory, G_FILE_TEST_IS_DIR);
    evo_fail(error, EVO_ERROR_INPUT,
             "%s is not a run (%s); name a folder that 'redbreed evolve' or 'redbreed tune' made",
             directory, empty ? "it holds no " EVO_RUN_DATABASE : g_strerror(cause));
    return NULL;
}
