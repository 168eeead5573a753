#include "evolver/storage/schema.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "evolver/base/error.h"

/* A new run and an upgraded one both get this table. */
#define SEED_TEXTS_TABLE "CREATE TABLE seed_texts (seeds INTEGER PRIMARY KEY, texts BLOB);"

/* At most one row: the best descendant as in `champions`, and then the best seed. */
#define SEED_RESULT_TABLE                                                                          \
    "CREATE TABLE seed_result (crowned INTEGER, score REAL, margin REAL, rounds INTEGER,"          \
    "  holdout REAL, holdout_margin REAL, holdout_rounds INTEGER, stage INTEGER, ancestry BLOB,"   \
    "  tallies BLOB, holdout_tallies BLOB, seed INTEGER, seed_score REAL, seed_margin REAL,"       \
    "  seed_rounds INTEGER);"

/* A row only for a run that has tournament rules or a task, and for a stage that has weights. */
#define CONTEST_TABLE "CREATE TABLE contest (tournament BLOB, task BLOB);"
#define WEIGHTS_TABLE "CREATE TABLE weights (stage INTEGER PRIMARY KEY, weights BLOB);"

/* What the run was given to start from, and how its designs stand. */
#define PRIOR_TABLE "CREATE TABLE prior (recipes BLOB);"
#define EXPERIENCE_TABLE "CREATE TABLE experience (number INTEGER PRIMARY KEY, record BLOB);"
#define DESIGNS_TABLE                                                                              \
    "CREATE TABLE designs (best BLOB, score REAL, standard_error REAL, share REAL, gained "        \
    "INTEGER);"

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
        "  holdout INTEGER, islands TEXT);"
        "CREATE TABLE individuals (individual INTEGER PRIMARY KEY, digest TEXT UNIQUE, data BLOB);"
        "CREATE TABLE champions (crowned INTEGER PRIMARY KEY, score REAL, margin REAL,"
        "  rounds INTEGER, holdout REAL, holdout_margin REAL, holdout_rounds INTEGER,"
        "  stage INTEGER, ancestry BLOB, tallies BLOB, holdout_tallies BLOB);"
        "CREATE TABLE elites (map_column INTEGER, map_row INTEGER, ancestry BLOB);"
        "CREATE TABLE operators (name TEXT, tries INTEGER, gains INTEGER,"
        "  points REAL);" SEED_TEXTS_TABLE SEED_RESULT_TABLE CONTEST_TABLE WEIGHTS_TABLE PRIOR_TABLE
            EXPERIENCE_TABLE DESIGNS_TABLE,
};

/* Row n - 1 turns format n into the next. */
static const char *const upgrades[][5] = {
    {"ALTER TABLE generations ADD COLUMN islands TEXT", (SEED_TEXTS_TABLE), (SEED_RESULT_TABLE),
     "PRAGMA user_version = 2", NULL},
    {(CONTEST_TABLE), (WEIGHTS_TABLE), "PRAGMA user_version = 3", NULL},
    {(PRIOR_TABLE), (EXPERIENCE_TABLE), (DESIGNS_TABLE), "PRAGMA user_version = 4", NULL},
};

int64_t evo_run_format_of(EvoDatabase *database)
{
    g_autoptr(EvoStatement) query = evo_statement_new(database, "PRAGMA user_version");
    return evo_statement_step(query) ? evo_column_int(query) : evo_run_format.version;
}

void evo_run_format_upgrade(EvoDatabase *database)
{
    for (int64_t from = evo_run_format_of(database); from < evo_run_format.version; from++) {
        for (const char *const *sql = upgrades[from - 1]; *sql != NULL; sql++) {
            g_autoptr(EvoStatement) statement = evo_statement_new(database, *sql);
            evo_statement_step(statement);
        }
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
