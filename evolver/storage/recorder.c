#include "evolver/storage/recorder.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <math.h>

#include "evolver/base/error.h"
#include "evolver/storage/archive.h"
#include "evolver/storage/contest.h"
#include "evolver/storage/knowledge.h"
#include "evolver/storage/lock.h"
#include "evolver/storage/schema.h"
#include "evolver/storage/seed-texts.h"

enum { BRIEF_WAIT_MS = 250, LONG_WAIT_MS = 30000, TEXT_BLOCK_BYTES = 1024 };

struct EvoRecorder {
    EvoLock *lock;
    EvoDatabase *database;
    GArray *points;      /* EvoHistoryPoint since the last save */
    GStringChunk *texts; /* that the points refer to */
    GArray *champions;   /* EvoChampion: the latest word on each that reigned since then */
};

static void champion_clear(gpointer data)
{
    EvoChampion *champion = data;
    g_ptr_array_unref(champion->ancestry);
    g_array_unref(champion->tallies);
    g_array_unref(champion->holdout_tallies);
}

static EvoRecorder *recorder_new(const char *directory, GError **error)
{
    EvoLock *lock = evo_lock_take(directory, error);
    if (lock == NULL) {
        return NULL;
    }
    EvoRecorder *recorder = g_new0(EvoRecorder, 1);
    recorder->lock = lock;
    recorder->points = g_array_new(FALSE, FALSE, sizeof(EvoHistoryPoint));
    recorder->texts = g_string_chunk_new(TEXT_BLOCK_BYTES);
    recorder->champions = g_array_new(FALSE, FALSE, sizeof(EvoChampion));
    g_array_set_clear_func(recorder->champions, champion_clear);
    return recorder;
}

void evo_recorder_free(EvoRecorder *recorder)
{
    g_clear_pointer(&recorder->database, evo_database_close);
    evo_lock_release(recorder->lock);
    g_array_unref(recorder->points);
    g_string_chunk_free(recorder->texts);
    g_array_unref(recorder->champions);
    g_free(recorder);
}

static void run_sql(EvoDatabase *database, const char *sql)
{
    g_autoptr(EvoStatement) statement = evo_statement_new(database, sql);
    evo_statement_step(statement);
}

static int64_t unix_time(void)
{
    return g_get_real_time() / G_USEC_PER_SEC;
}

static void write_stage(EvoDatabase *database, const EvoProblem *problem, const char *description)
{
    g_autoptr(EvoStatement) insert = evo_statement_new(
        database, "INSERT INTO stages VALUES "
                  "(NULL, (SELECT ifnull(max(generation), 0) FROM checkpoint), ?, ?, ?, ?)");
    evo_bind_text(insert, description);
    evo_bind_variant(insert, evo_warriors_encode(problem->hill));
    evo_bind_variant(insert, evo_warriors_encode(problem->holdout));
    evo_bind_variant(insert, evo_warriors_encode(problem->seeds));
    evo_statement_step(insert);
    evo_weights_write(database, problem->weights);
    evo_seed_texts_write(database, problem);
    evo_experience_write(database, problem);
}

static gboolean write_new_run(const char *path, const EvoProblem *problem, const char *settings,
                              const char *command, GError **error)
{
    g_autoptr(EvoDatabase) database = evo_database_create(path, &evo_run_format, error);
    if (database == NULL) {
        return FALSE;
    }
    g_autoptr(EvoTransaction) transaction = evo_transaction_write(database);
    g_autoptr(EvoStatement) insert =
        evo_statement_new(database, "INSERT INTO run VALUES (?, ?, ?, ?, ?, ?, ?)");
    evo_bind_int(insert, unix_time());
    evo_bind_text(insert, PACKAGE_STRING);
    evo_bind_text(insert, command);
    evo_bind_int(insert, problem->tuning);
    evo_bind_variant(insert, evo_rules_encode(&problem->rules));
    evo_bind_variant(insert, g_variant_new_bytestring(settings));
    evo_bind_variant(insert, problem->blueprints);
    evo_statement_step(insert);
    evo_contest_write(database, problem);
    evo_prior_write(database, problem);
    write_stage(database, problem, "begun");
    return evo_transaction_commit(transaction, error);
}

static void remove_journal(const char *path)
{
    g_autofree char *journal = g_strconcat(path, "-journal", NULL);
    g_unlink(journal);
}

/* The database gets its name only when it is whole, so a start that fails leaves no half a run. */
static gboolean place_new_run(const char *path, const EvoProblem *problem, const char *settings,
                              const char *command, GError **error)
{
    g_autofree char *draft = g_strconcat(path, ".new", NULL);
    g_unlink(draft);
    /* SQLite would play a deleted run's journal back into the new one. */
    remove_journal(path);
    if (!write_new_run(draft, problem, settings, command, error)) {
        g_unlink(draft);
        remove_journal(draft);
        return FALSE;
    }
    return g_rename(draft, path) == 0 ||
           evo_fail(error, EVO_ERROR_FAILED, "cannot make %s: %s", path, g_strerror(errno));
}

static gboolean check_vacant(const char *directory, const char *path, GError **error)
{
    g_autofree char *champions = g_build_filename(directory, EVO_CHAMPIONS_FOLDER, NULL);
    if (g_file_test(path, G_FILE_TEST_EXISTS)) {
        return evo_fail(error, EVO_ERROR_INPUT,
                        "%s already holds a run; continue it with 'redbreed resume', or choose "
                        "another folder with --out",
                        directory);
    }
    return !g_file_test(champions, G_FILE_TEST_EXISTS) ||
           evo_fail(error, EVO_ERROR_INPUT,
                    "%s already exists, and a run would write over it; choose another folder "
                    "with --out",
                    champions);
}

EvoRecorder *evo_recorder_create(const char *directory, const EvoProblem *problem,
                                 const char *settings, const char *command, GError **error)
{
    if (g_mkdir_with_parents(directory, 0777) != 0) {
        evo_fail(error, EVO_ERROR_FAILED,
                 "cannot make the folder %s: %s; choose another with --out", directory,
                 g_strerror(errno));
        return NULL;
    }
    g_autofree char *path = g_build_filename(directory, EVO_RUN_DATABASE, NULL);
    g_autoptr(EvoRecorder) recorder = recorder_new(directory, error);
    if (recorder == NULL || !check_vacant(directory, path, error) ||
        !place_new_run(path, problem, settings, command, error) ||
        !evo_lock_cover_database(recorder->lock, error)) {
        return NULL;
    }
    recorder->database = evo_database_open(path, &evo_run_format, error);
    return recorder->database != NULL ? g_steal_pointer(&recorder) : NULL;
}

/* A write that is rolled back finds a read-only run now, not at the first checkpoint. */
static gboolean check_writable(EvoDatabase *database, GError **error)
{
    g_autoptr(EvoTransaction) transaction = evo_transaction_write(database);
    run_sql(database, "UPDATE run SET created = created + 1");
    return evo_transaction_check(transaction, error);
}

EvoRecorder *evo_recorder_open(const char *directory, GError **error)
{
    g_autofree char *path = evo_run_database_path(directory, error);
    if (path == NULL) {
        return NULL;
    }
    g_autoptr(EvoRecorder) recorder = recorder_new(directory, error);
    if (recorder == NULL) {
        return NULL;
    }
    recorder->database = evo_database_open(path, &evo_run_format, error);
    if (recorder->database == NULL || !check_writable(recorder->database, error)) {
        return NULL;
    }
    return g_steal_pointer(&recorder);
}

gboolean evo_recorder_amend(EvoRecorder *recorder, const EvoProblem *problem, const char *settings,
                            const char *description, GError **error)
{
    g_autoptr(EvoTransaction) transaction = evo_transaction_write(recorder->database);
    g_autoptr(EvoStatement) update =
        evo_statement_new(recorder->database, "UPDATE run SET settings = ?, blueprints = ?");
    evo_bind_variant(update, g_variant_new_bytestring(settings));
    evo_bind_variant(update, problem->blueprints);
    evo_statement_step(update);
    if (description != NULL) {
        evo_run_format_upgrade(recorder->database);
        write_stage(recorder->database, problem, description);
    }
    return evo_transaction_commit(transaction, error);
}

static void note_champion(GArray *champions, const EvoChampion *champion)
{
    if (champions->len > 0 &&
        g_array_index(champions, EvoChampion, champions->len - 1).crowned == champion->crowned) {
        g_array_set_size(champions, champions->len - 1);
    }
    EvoChampion copy = *champion;
    copy.ancestry = evo_individual_array_new();
    for (guint i = 0; i < champion->ancestry->len; i++) {
        g_ptr_array_add(copy.ancestry, evo_individual_ref(champion->ancestry->pdata[i]));
    }
    copy.tallies = g_array_copy(champion->tallies);
    copy.holdout_tallies = g_array_copy(champion->holdout_tallies);
    g_array_append_val(champions, copy);
}

void evo_recorder_note(EvoRecorder *recorder, const EvoFigures *figures,
                       const EvoChampion *champion, const char *islands, double seconds)
{
    const EvoHistoryPoint point = {
        .figures = *figures,
        .islands = g_string_chunk_insert_const(recorder->texts, islands),
        .seconds = seconds,
        .champion = champion->score.score,
        .holdout = champion->holdout.rounds > 0 ? champion->holdout.score : NAN,
    };
    g_array_append_val(recorder->points, point);
    note_champion(recorder->champions, champion);
}

/* SQLite stores a whole real in an INTEGER column as an integer, and NAN as NULL. */
static void bind_thousandths(EvoStatement *statement, double value)
{
    evo_bind_real(statement, round(value * EVO_THOUSANDTHS));
}

static void write_points(EvoDatabase *database, const GArray *points)
{
    g_autoptr(EvoStatement) insert =
        evo_statement_new(database, "INSERT INTO generations VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)");
    for (guint i = 0; i < points->len; i++) {
        const EvoHistoryPoint *point = &g_array_index(points, EvoHistoryPoint, i);
        evo_bind_int(insert, (int64_t)point->figures.generation);
        bind_thousandths(insert, point->seconds);
        evo_bind_int(insert, (int64_t)point->figures.rounds);
        evo_bind_int(insert, (int64_t)point->figures.children);
        bind_thousandths(insert, point->figures.best);
        bind_thousandths(insert, point->figures.mean);
        bind_thousandths(insert, point->champion);
        bind_thousandths(insert, point->holdout);
        evo_bind_text(insert, point->islands);
        evo_statement_step(insert);
    }
}

/* Champions share most of their ancestors, so each is stored once. Returns its row. */
static int64_t write_individual(EvoDatabase *database, const EvoIndividual *individual)
{
    g_autoptr(GVariant) data = g_variant_ref_sink(evo_individual_encode(individual));
    g_autoptr(GBytes) bytes = evo_variant_pack(data);
    g_autofree char *digest = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
    g_autoptr(EvoStatement) insert =
        evo_statement_new(database, "INSERT OR IGNORE INTO individuals VALUES (NULL, ?, ?)");
    evo_bind_text(insert, digest);
    evo_bind_variant(insert, data);
    evo_statement_step(insert);
    g_autoptr(EvoStatement) query =
        evo_statement_new(database, "SELECT individual FROM individuals WHERE digest = ?");
    evo_bind_text(query, digest);
    return evo_statement_step(query) ? evo_column_int(query) : 0;
}

static GVariant *write_ancestry(EvoDatabase *database, const GPtrArray *ancestry)
{
    GVariantBuilder rows;
    g_variant_builder_init(&rows, G_VARIANT_TYPE(EVO_ANCESTOR_ROWS_TYPE));
    for (guint i = 0; i < ancestry->len; i++) {
        g_variant_builder_add(&rows, "x", (gint64)write_individual(database, ancestry->pdata[i]));
    }
    return g_variant_builder_end(&rows);
}

static void bind_score(EvoStatement *statement, const EvoScore *score)
{
    evo_bind_real(statement, score->score);
    evo_bind_real(statement, score->margin);
    evo_bind_int(statement, (int64_t)score->rounds);
}

#define CHAMPION_VALUES "?, ?, ?, ?, ?, ?, ?, (SELECT max(stage) FROM stages), ?, ?, ?"

static void bind_champion(EvoDatabase *database, EvoStatement *insert, const EvoChampion *champion)
{
    evo_bind_int(insert, (int64_t)champion->crowned);
    bind_score(insert, &champion->score);
    bind_score(insert, &champion->holdout);
    evo_bind_variant(insert, write_ancestry(database, champion->ancestry));
    evo_bind_variant(insert, evo_tallies_encode(champion->tallies));
    evo_bind_variant(insert, evo_tallies_encode(champion->holdout_tallies));
}

static void write_champion(EvoDatabase *database, const EvoChampion *champion)
{
    g_autoptr(EvoStatement) insert = evo_statement_new(
        database, "INSERT OR REPLACE INTO champions VALUES (" CHAMPION_VALUES ")");
    bind_champion(database, insert, champion);
    evo_statement_step(insert);
}

static void write_seed_result(EvoDatabase *database, const EvoSeedResult *result)
{
    run_sql(database, "DELETE FROM seed_result");
    if (result == NULL) {
        return;
    }
    g_autoptr(EvoStatement) insert = evo_statement_new(
        database, "INSERT INTO seed_result VALUES (" CHAMPION_VALUES ", ?, ?, ?, ?)");
    bind_champion(database, insert, &result->descendant);
    evo_bind_int(insert, result->seed);
    bind_score(insert, &result->seed_score);
    evo_statement_step(insert);
}

/* Elites come and go, so their ancestors stay out of the table that only grows. */
static void write_elites(EvoDatabase *database, const GPtrArray *elites)
{
    run_sql(database, "DELETE FROM elites");
    g_autoptr(EvoStatement) insert =
        evo_statement_new(database, "INSERT INTO elites VALUES (?, ?, ?)");
    for (guint i = 0; i < elites->len; i++) {
        const EvoElite *elite = elites->pdata[i];
        evo_bind_int(insert, elite->column);
        evo_bind_int(insert, elite->row);
        evo_bind_variant(insert, evo_individuals_encode(elite->ancestry));
        evo_statement_step(insert);
    }
}

static void write_operators(EvoDatabase *database, const EvoOperatorRecord *records, guint count)
{
    run_sql(database, "DELETE FROM operators");
    g_autoptr(EvoStatement) insert =
        evo_statement_new(database, "INSERT INTO operators VALUES (?, ?, ?, ?)");
    for (guint i = 0; i < count; i++) {
        evo_bind_text(insert, records[i].name);
        evo_bind_int(insert, (int64_t)records[i].tries);
        evo_bind_int(insert, (int64_t)records[i].gains);
        evo_bind_real(insert, records[i].points);
        evo_statement_step(insert);
    }
}

static void write_checkpoint(EvoDatabase *database, const GArray *points, GBytes *state)
{
    const uint64_t first = g_array_index(points, EvoHistoryPoint, 0).figures.generation;
    run_sql(database, "DELETE FROM checkpoint");
    g_autoptr(EvoStatement) insert =
        evo_statement_new(database, "INSERT INTO checkpoint VALUES (?, ?, ?, ?)");
    evo_bind_int(insert, (int64_t)(first + points->len - 1));
    evo_bind_int(insert, unix_time());
    evo_bind_int(insert, (int64_t)first - 1);
    evo_bind_variant(insert, g_variant_new_from_bytes(G_VARIANT_TYPE(EVO_STATE_TYPE), state, TRUE));
    evo_statement_step(insert);
}

static gboolean write_all(EvoRecorder *recorder, const EvoSnapshot *snapshot, GError **error)
{
    EvoDatabase *database = recorder->database;
    g_autoptr(EvoTransaction) transaction = evo_transaction_write(database);
    evo_run_format_upgrade(database);
    write_points(database, recorder->points);
    for (guint i = 0; i < recorder->champions->len; i++) {
        write_champion(database, &g_array_index(recorder->champions, EvoChampion, i));
    }
    write_seed_result(database, snapshot->seed_result);
    write_elites(database, snapshot->elites);
    evo_designs_write(database, snapshot->designs);
    write_operators(database, snapshot->operators, snapshot->operator_count);
    write_checkpoint(database, recorder->points, snapshot->state);
    return evo_transaction_commit(transaction, error);
}

EvoSaveResult evo_recorder_save(EvoRecorder *recorder, const EvoSnapshot *snapshot, gboolean insist,
                                GError **error)
{
    g_assert(recorder->points->len > 0);
    evo_database_set_patience(recorder->database, insist ? LONG_WAIT_MS : BRIEF_WAIT_MS);
    g_autoptr(GError) cause = NULL;
    if (write_all(recorder, snapshot, &cause)) {
        g_array_set_size(recorder->points, 0);
        g_string_chunk_clear(recorder->texts);
        g_array_set_size(recorder->champions, 0);
        return EVO_SAVED;
    }
    if (!insist && evo_database_was_busy(recorder->database)) {
        return EVO_SAVE_POSTPONED;
    }
    g_propagate_error(error, g_steal_pointer(&cause));
    return EVO_SAVE_FAILED;
}
