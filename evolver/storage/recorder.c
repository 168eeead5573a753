#include "evolver/storage/recorder.h"

#include <errno.h>
#include <math.h>

#include "evolver/base/error.h"
#include "evolver/storage/archive.h"
#include "evolver/storage/lock.h"
#include "evolver/storage/problem-tables.h"
#include "evolver/storage/schema.h"

enum { BRIEF_WAIT_MS = 250, LONG_WAIT_MS = 30000, MOST_DESIGNS = 64 };

struct EvoRecorder {
    EvoLock *lock;
    EvoDatabase *database;
    GArray *points;    /* EvoHistoryPoint since the last save */
    GArray *champions; /* EvoChampion: the latest word on each that reigned since then */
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
    recorder->champions = g_array_new(FALSE, FALSE, sizeof(EvoChampion));
    g_array_set_clear_func(recorder->champions, champion_clear);
    return recorder;
}

void evo_recorder_free(EvoRecorder *recorder)
{
    g_clear_pointer(&recorder->database, evo_database_close);
    evo_lock_release(recorder->lock);
    g_array_unref(recorder->points);
    g_array_unref(recorder->champions);
    g_free(recorder);
}

static gboolean write_new_run(const char *path, const EvoProblem *problem, const char *settings,
                              const char *command, GError **error)
{
    g_autofree char *draft_path = g_strconcat(path, ".new", NULL);
    g_autoptr(EvoDatabase) draft = evo_database_draft(draft_path, &evo_run_format);
    evo_run_format_upgrade(draft);
    evo_problem_write(draft, problem, settings, command);
    return evo_database_publish(draft, path, error);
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
        !write_new_run(path, problem, settings, command, error) ||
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
    evo_database_run(database, "UPDATE run SET created = created + 1");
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
    evo_database_run(recorder->database, "UPDATE run SET settings = %p, blueprints = %p",
                     g_variant_new_bytestring(settings), problem->blueprints);
    if (description != NULL) {
        evo_run_format_upgrade(recorder->database);
        evo_stage_write(recorder->database, problem, description);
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
        .islands = g_intern_string(islands),
        .seconds = seconds,
        .champion = champion->score.score,
        .holdout = champion->holdout.rounds > 0 ? champion->holdout.score : NAN,
    };
    g_array_append_val(recorder->points, point);
    note_champion(recorder->champions, champion);
}

/* SQLite stores a whole real in an INTEGER column as an integer, and NAN as NULL. */
static double thousandths(double value)
{
    return round(value * EVO_THOUSANDTHS);
}

static void write_points(EvoDatabase *database, const GArray *points)
{
    for (guint i = 0; i < points->len; i++) {
        const EvoHistoryPoint *point = &g_array_index(points, EvoHistoryPoint, i);
        const EvoFigures *figures = &point->figures;
        evo_database_run(database,
                         "INSERT INTO generations VALUES (%ju, %f, %ju, %ju, %f, %f, %f, %f, %s)",
                         figures->generation, thousandths(point->seconds), figures->rounds,
                         figures->children, thousandths(figures->best), thousandths(figures->mean),
                         thousandths(point->champion), thousandths(point->holdout), point->islands);
    }
}

/* Champions share most of their ancestors, so each is stored once. Returns its row. */
static int64_t write_individual(EvoDatabase *database, const EvoIndividual *individual)
{
    g_autoptr(GVariant) data = g_variant_ref_sink(evo_individual_encode(individual));
    g_autoptr(GBytes) bytes = evo_variant_pack(data);
    g_autofree char *digest = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
    evo_database_run(database, "INSERT OR IGNORE INTO individuals VALUES (NULL, %s, %p)", digest,
                     data);
    return evo_database_run(database, "SELECT individual FROM individuals WHERE digest = %s",
                            digest);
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

#define CHAMPION_VALUES "%ju, %f, %f, %ju, %f, %f, %ju, (SELECT max(stage) FROM stages), %p, %p, %p"

/* The best descendant of a seed has the same columns, in a table of its own. */
static void write_champion(EvoDatabase *database, const EvoChampion *champion,
                           gboolean is_descendant)
{
    const EvoScore *hill = &champion->score;
    const EvoScore *holdout = &champion->holdout;
    evo_database_run(database,
                     is_descendant
                         ? "INSERT INTO seed_result VALUES (" CHAMPION_VALUES ", 0, 0, 0, 0)"
                         : "INSERT OR REPLACE INTO champions VALUES (" CHAMPION_VALUES ")",
                     champion->crowned, hill->score, hill->margin, hill->rounds, holdout->score,
                     holdout->margin, holdout->rounds, write_ancestry(database, champion->ancestry),
                     evo_array_encode(EVO_TALLY_TYPE, champion->tallies),
                     evo_array_encode(EVO_TALLY_TYPE, champion->holdout_tallies));
}

static void write_seed_result(EvoDatabase *database, const EvoSeedResult *result)
{
    write_champion(database, &result->descendant, TRUE);
    evo_database_run(
        database,
        "UPDATE seed_result SET seed = %u, seed_score = %f, seed_margin = %f, seed_rounds = %ju",
        result->seed, result->seed_score.score, result->seed_score.margin,
        result->seed_score.rounds);
}

/* Elites come and go, so their ancestors stay out of the table that only grows. */
static void write_snapshot(EvoDatabase *database, const EvoSnapshot *snapshot, const GArray *points)
{
    evo_database_run_script(database,
                            "DELETE FROM seed_result; DELETE FROM elites; DELETE FROM designs;"
                            "DELETE FROM operators; DELETE FROM checkpoint");
    if (snapshot->seed_result != NULL) {
        write_seed_result(database, snapshot->seed_result);
    }
    for (guint i = 0; i < snapshot->elites->len; i++) {
        const EvoElite *elite = snapshot->elites->pdata[i];
        evo_database_run(database, "INSERT INTO elites VALUES (%u, %u, %p)", elite->column,
                         elite->row, evo_individuals_encode(elite->ancestry));
    }
    for (guint i = 0; i < MIN(snapshot->designs->len, MOST_DESIGNS); i++) {
        const EvoDesignStanding *design = &g_array_index(snapshot->designs, EvoDesignStanding, i);
        evo_database_run(database, "INSERT INTO designs VALUES (%p, %f, %f, %f, %ju)",
                         evo_individual_encode(design->best), design->score, design->standard_error,
                         design->share, design->gained);
    }
    for (guint i = 0; i < snapshot->operator_count; i++) {
        const EvoOperatorRecord *record = &snapshot->operators[i];
        evo_database_run(database, "INSERT INTO operators VALUES (%s, %ju, %ju, %f)", record->name,
                         record->tries, record->gains, record->points);
    }
    const uint64_t previous = g_array_index(points, EvoHistoryPoint, 0).figures.generation - 1;
    evo_database_run(
        database, "INSERT INTO checkpoint VALUES (%ju, %jd, %ju, %p)", previous + points->len,
        g_get_real_time() / G_USEC_PER_SEC, previous,
        g_variant_new_from_bytes(G_VARIANT_TYPE(EVO_STATE_TYPE), snapshot->state, TRUE));
}

static gboolean write_all(EvoRecorder *recorder, const EvoSnapshot *snapshot, GError **error)
{
    EvoDatabase *database = recorder->database;
    g_autoptr(EvoTransaction) transaction = evo_transaction_write(database);
    evo_run_format_upgrade(database);
    write_points(database, recorder->points);
    for (guint i = 0; i < recorder->champions->len; i++) {
        write_champion(database, &g_array_index(recorder->champions, EvoChampion, i), FALSE);
    }
    write_snapshot(database, snapshot, recorder->points);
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
        g_array_set_size(recorder->champions, 0);
        return EVO_SAVED;
    }
    if (!insist && evo_database_was_busy(recorder->database)) {
        return EVO_SAVE_POSTPONED;
    }
    g_propagate_error(error, g_steal_pointer(&cause));
    return EVO_SAVE_FAILED;
}
