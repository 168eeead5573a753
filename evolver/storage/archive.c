#include "evolver/storage/archive.h"

#include <math.h>

#include "evolver/base/error.h"
#include "evolver/recipe/library.h"
#include "evolver/storage/contest.h"
#include "evolver/storage/knowledge.h"
#include "evolver/storage/schema.h"
#include "evolver/storage/seed-texts.h"
#include "evolver/storage/settings-file.h"

#define REIGN_COLUMNS "crowned, score, margin, rounds, holdout, holdout_margin, holdout_rounds"
#define CHAMPION_COLUMNS REIGN_COLUMNS ", stage, ancestry, tallies, holdout_tallies"

enum { TEXT_BLOCK_BYTES = 1024 };

struct EvoArchive {
    char *directory;
    EvoDatabase *database;
    EvoRunState state;
    GStringChunk *texts;             /* that history points refer to */
    int64_t stage;                   /* the row that the problem's warriors come from */
    EvoArchivedChampion *descendant; /* may be NULL */
    EvoSeedResult seed_result;       /* borrows from the descendant */
};

static void operator_clear(gpointer data)
{
    g_free((char *)((EvoOperatorRecord *)data)->name);
}

static void amendment_clear(gpointer data)
{
    g_free(((EvoAmendment *)data)->description);
}

/* Steps to a row that has to be there. */
static gboolean require_row(const EvoArchive *archive, EvoStatement *query, const char *missing)
{
    if (evo_statement_step(query)) {
        return TRUE;
    }
    evo_database_damaged(archive->database, missing);
    return FALSE;
}

static void read_warriors(const EvoArchive *archive, EvoStatement *query, GPtrArray *warriors)
{
    g_autoptr(GVariant) variant = evo_column_variant(query, EVO_WARRIORS_TYPE);
    g_ptr_array_extend_and_steal(warriors,
                                 evo_warriors_decode(variant, &archive->state.problem->rules));
}

static void read_settings(EvoArchive *archive, const char *text)
{
    EvoRunState *state = &archive->state;
    g_autoptr(GError) cause = NULL;
    g_autoptr(EvoSettings) settings = NULL;
    if (g_key_file_load_from_data(state->settings, text, strlen(text), G_KEY_FILE_NONE, &cause)) {
        settings = evo_settings_from_stored(state->settings, &cause);
    }
    if (settings == NULL) {
        evo_database_damaged(archive->database, cause->message);
        return;
    }
    state->problem->parameters = settings->parameters;
    state->problem->seed = settings->seed;
    state->problem->has_built_in_hill = settings->hill == NULL;
}

/* Nothing can be decoded without the rules, so this returns whether they are sound. */
static gboolean read_run(EvoArchive *archive)
{
    EvoRunState *state = &archive->state;
    g_autoptr(EvoStatement) query = evo_statement_new(
        archive->database, "SELECT rules, created, command, tuning, settings, blueprints FROM run");
    if (!require_row(archive, query, "its settings are missing")) {
        return FALSE;
    }
    g_autoptr(GVariant) stored_rules = evo_column_variant(query, EVO_RULES_TYPE);
    MarsRules rules = evo_rules_decode(stored_rules);
    g_autofree char *task_text = evo_contest_read(archive->database, &rules);
    const gboolean are_sound = evo_rules_check_for_scoring(&rules, NULL);
    g_autoptr(EvoTask) task =
        are_sound && task_text != NULL ? evo_task_parse(task_text, "task", &rules, NULL) : NULL;
    if (!are_sound || (task_text != NULL && task == NULL)) {
        evo_database_damaged(archive->database, "its rules are impossible");
        return FALSE;
    }
    state->problem = evo_problem_new(&rules);
    state->problem->task = g_steal_pointer(&task);
    state->created = state->saved = evo_column_int(query);
    state->command = g_utf8_make_valid(evo_column_text(query), -1);
    state->problem->tuning = evo_column_int(query) != 0;
    g_autoptr(GVariant) settings = evo_column_variant(query, "ay");
    read_settings(archive, g_variant_get_bytestring(settings));
    g_variant_unref(state->problem->blueprints);
    state->problem->blueprints = evo_column_variant(query, EVO_BLUEPRINTS_TYPE);
    return TRUE;
}

static void read_stages(EvoArchive *archive)
{
    EvoRunState *state = &archive->state;
    g_autoptr(EvoStatement) last = evo_statement_new(
        archive->database,
        "SELECT stage, hill, holdout, seeds FROM stages ORDER BY stage DESC LIMIT 1");
    if (require_row(archive, last, "its hill is missing")) {
        archive->stage = evo_column_int(last);
        read_warriors(archive, last, state->problem->hill);
        read_warriors(archive, last, state->problem->holdout);
        read_warriors(archive, last, state->problem->seeds);
        evo_weights_restore(archive->database, archive->stage, state->problem->hill->len,
                            state->problem->weights);
    }
    g_autoptr(EvoStatement) changes = evo_statement_new(
        archive->database,
        "SELECT generation, description FROM stages WHERE stage > 1 ORDER BY stage");
    while (evo_statement_step(changes)) {
        EvoAmendment amendment = {.generation = (uint64_t)evo_column_int(changes)};
        amendment.description = g_utf8_make_valid(evo_column_text(changes), -1);
        g_array_append_val(state->amendments, amendment);
    }
}

static EvoStatement *query_history(const EvoArchive *archive, const char *selection)
{
    g_autofree char *sql = g_strdup_printf(
        "SELECT generation, rounds, children, best, mean, milliseconds, champion, holdout, %s "
        "FROM generations %s",
        evo_run_format_of(archive->database) >= 2 ? "islands" : "NULL", selection);
    return evo_statement_new(archive->database, sql);
}

static EvoHistoryPoint read_point(const EvoArchive *archive, EvoStatement *query)
{
    EvoHistoryPoint point = {0};
    point.figures.generation = (uint64_t)evo_column_int(query);
    point.figures.rounds = (uint64_t)evo_column_int(query);
    point.figures.children = (uint64_t)evo_column_int(query);
    point.figures.best = evo_column_real(query) / EVO_THOUSANDTHS;
    point.figures.mean = evo_column_real(query) / EVO_THOUSANDTHS;
    point.seconds = evo_column_real(query) / EVO_THOUSANDTHS;
    point.champion = evo_column_real(query) / EVO_THOUSANDTHS;
    point.holdout = evo_column_real(query) / EVO_THOUSANDTHS;
    point.islands = g_string_chunk_insert_const(archive->texts, evo_column_text(query));
    return point;
}

static void read_progress(EvoArchive *archive)
{
    EvoRunState *state = &archive->state;
    state->latest.holdout = NAN;
    state->latest.islands = "";
    g_autoptr(EvoStatement) last = query_history(archive, "ORDER BY generation DESC LIMIT 1");
    if (evo_statement_step(last)) {
        state->latest = read_point(archive, last);
    }
    g_autoptr(EvoStatement) checkpoint =
        evo_statement_new(archive->database, "SELECT generation, saved, previous FROM checkpoint");
    uint64_t generation = 0;
    if (evo_statement_step(checkpoint)) {
        generation = (uint64_t)evo_column_int(checkpoint);
        state->saved = evo_column_int(checkpoint);
        state->previous = (uint64_t)evo_column_int(checkpoint);
    }
    if (generation != state->latest.figures.generation) {
        evo_database_damaged(archive->database, "its history and its checkpoint disagree");
    }
}

static GPtrArray *read_ancestry(const EvoArchive *archive, EvoStatement *owner)
{
    g_autoptr(GVariant) stored = evo_column_variant(owner, EVO_ANCESTOR_ROWS_TYPE);
    gsize count = 0;
    const int64_t *rows = g_variant_get_fixed_array(stored, &count, sizeof *rows);
    GPtrArray *ancestry = evo_individual_array_new();
    g_autoptr(EvoStatement) query =
        evo_statement_new(archive->database, "SELECT data FROM individuals WHERE individual = ?");
    for (gsize i = 0; i < count; i++) {
        evo_bind_int(query, rows[i]);
        if (require_row(archive, query, "an ancestor is missing")) {
            g_autoptr(GVariant) data = evo_column_variant(query, EVO_INDIVIDUAL_TYPE);
            g_ptr_array_add(ancestry, evo_individual_decode(data, &archive->state.problem->rules));
            evo_statement_reset(query);
        }
    }
    return ancestry;
}

static void read_elites(EvoArchive *archive)
{
    g_autoptr(EvoStatement) query = evo_statement_new(
        archive->database, "SELECT map_column, map_row, ancestry FROM elites ORDER BY rowid");
    while (evo_statement_step(query)) {
        EvoElite *elite = g_new0(EvoElite, 1);
        elite->column = (guint)evo_column_int(query);
        elite->row = (guint)evo_column_int(query);
        g_autoptr(GVariant) ancestry = evo_column_variant(query, "a" EVO_INDIVIDUAL_TYPE);
        elite->ancestry = evo_individuals_decode(ancestry, &archive->state.problem->rules);
        g_ptr_array_add(archive->state.elites, elite);
        if (elite->column >= EVO_ELITE_COLUMNS || elite->row >= EVO_ELITE_ROWS) {
            evo_database_damaged(archive->database, "an elite lies off the map");
        }
    }
}

static void read_operators(EvoArchive *archive)
{
    g_autoptr(EvoStatement) query = evo_statement_new(
        archive->database, "SELECT name, tries, gains, points FROM operators ORDER BY rowid");
    while (evo_statement_step(query)) {
        EvoOperatorRecord record = {.name = g_utf8_make_valid(evo_column_text(query), -1)};
        record.tries = (uint64_t)evo_column_int(query);
        record.gains = (uint64_t)evo_column_int(query);
        record.points = evo_column_real(query);
        g_array_append_val(archive->state.operators, record);
    }
}

static EvoScore read_score(EvoStatement *query)
{
    EvoScore score = {.score = evo_column_real(query)};
    score.margin = evo_column_real(query);
    score.rounds = (uint64_t)evo_column_int(query);
    return score;
}

static EvoReign read_reign(EvoStatement *query)
{
    EvoReign reign = {.crowned = (uint64_t)evo_column_int(query)};
    reign.score = read_score(query);
    reign.holdout = read_score(query);
    return reign;
}

static GArray *read_tallies(EvoStatement *query)
{
    g_autoptr(GVariant) variant = evo_column_variant(query, EVO_TALLIES_TYPE);
    return evo_tallies_decode(variant);
}

static void read_opponents(const EvoArchive *archive, int64_t stage, EvoArchivedChampion *found)
{
    if (stage == archive->stage) {
        found->hill = g_ptr_array_ref(archive->state.problem->hill);
        found->holdout = g_ptr_array_ref(archive->state.problem->holdout);
        found->weights = g_array_ref(archive->state.problem->weights);
        return;
    }
    found->weights = g_array_new(FALSE, FALSE, sizeof(double));
    found->hill = mars_warrior_array_new();
    found->holdout = mars_warrior_array_new();
    g_autoptr(EvoStatement) query =
        evo_statement_new(archive->database, "SELECT hill, holdout FROM stages WHERE stage = ?");
    evo_bind_int(query, stage);
    if (require_row(archive, query, "an earlier hill is missing")) {
        read_warriors(archive, query, found->hill);
        read_warriors(archive, query, found->holdout);
    }
    evo_weights_restore(archive->database, stage, found->hill->len, found->weights);
}

/* Reads CHAMPION_COLUMNS. */
static EvoArchivedChampion *read_champion_row(const EvoArchive *archive, EvoStatement *query)
{
    EvoArchivedChampion *found = g_new0(EvoArchivedChampion, 1);
    EvoChampion *champion = &found->champion;
    const EvoReign reign = read_reign(query);
    champion->crowned = reign.crowned;
    champion->score = reign.score;
    champion->holdout = reign.holdout;
    read_opponents(archive, evo_column_int(query), found);
    champion->ancestry = read_ancestry(archive, query);
    champion->tallies = read_tallies(query);
    champion->holdout_tallies = read_tallies(query);
    if (champion->tallies->len != found->hill->len ||
        champion->holdout_tallies->len != found->holdout->len) {
        evo_database_damaged(archive->database, "a champion's results do not fit its hill");
    }
    return found;
}

static EvoArchivedChampion *read_champion(const EvoArchive *archive, uint64_t generation)
{
    g_autoptr(EvoStatement) query = evo_statement_new(
        archive->database, "SELECT " CHAMPION_COLUMNS
                           " FROM champions WHERE crowned <= ? ORDER BY crowned DESC LIMIT 1");
    evo_bind_int(query, (int64_t)generation);
    return require_row(archive, query, "a champion is missing") ? read_champion_row(archive, query)
                                                                : NULL;
}

static void read_seed_result(EvoArchive *archive)
{
    if (evo_run_format_of(archive->database) < 2) {
        return;
    }
    g_autoptr(EvoStatement) query = evo_statement_new(
        archive->database,
        "SELECT " CHAMPION_COLUMNS ", seed, seed_score, seed_margin, seed_rounds FROM seed_result");
    if (!evo_statement_step(query)) {
        return;
    }
    archive->descendant = read_champion_row(archive, query);
    archive->seed_result.descendant = archive->descendant->champion;
    archive->seed_result.seed = (uint32_t)evo_column_int(query);
    archive->seed_result.seed_score = read_score(query);
    archive->state.seed_result = &archive->seed_result;
    if (archive->seed_result.seed >= archive->state.problem->seeds->len) {
        evo_database_damaged(archive->database, "its best seed is missing");
    }
}

static gboolean read_state(EvoArchive *archive, GError **error)
{
    g_autoptr(EvoTransaction) transaction = evo_transaction_read(archive->database);
    if (read_run(archive)) {
        read_stages(archive);
        evo_seed_texts_read(archive->database, archive->state.problem);
        read_progress(archive);
        read_seed_result(archive);
        read_elites(archive);
        evo_knowledge_read(archive->database, archive->state.problem, archive->state.designs);
        read_operators(archive);
    }
    return evo_transaction_commit(transaction, error);
}

EvoArchive *evo_archive_open(const char *directory, GError **error)
{
    g_autofree char *path = evo_run_database_path(directory, error);
    if (path == NULL) {
        return NULL;
    }
    g_autoptr(EvoArchive) archive = g_new0(EvoArchive, 1);
    archive->directory = g_strdup(directory);
    archive->texts = g_string_chunk_new(TEXT_BLOCK_BYTES);
    EvoRunState *state = &archive->state;
    state->elites = evo_elites_new();
    state->designs = evo_design_standings_new();
    state->operators = g_array_new(FALSE, TRUE, sizeof(EvoOperatorRecord));
    g_array_set_clear_func(state->operators, operator_clear);
    state->amendments = g_array_new(FALSE, TRUE, sizeof(EvoAmendment));
    g_array_set_clear_func(state->amendments, amendment_clear);
    state->settings = g_key_file_new();
    archive->database = evo_database_open_read_only(path, &evo_run_format, error);
    if (archive->database == NULL || !read_state(archive, error)) {
        return NULL;
    }
    return g_steal_pointer(&archive);
}

void evo_archive_free(EvoArchive *archive)
{
    EvoRunState *state = &archive->state;
    g_clear_pointer(&archive->descendant, evo_archived_champion_free);
    g_clear_pointer(&state->problem, evo_problem_free);
    g_ptr_array_unref(state->elites);
    g_array_unref(state->designs);
    g_array_unref(state->operators);
    g_array_unref(state->amendments);
    g_key_file_unref(state->settings);
    g_free(state->command);
    g_clear_pointer(&archive->database, evo_database_close);
    g_string_chunk_free(archive->texts);
    g_free(archive->directory);
    g_free(archive);
}

const EvoRunState *evo_archive_state(const EvoArchive *archive)
{
    return &archive->state;
}

EvoArchivedChampion *evo_archive_champion(EvoArchive *archive, uint64_t generation, GError **error)
{
    const guint64 latest = archive->state.latest.figures.generation;
    if (latest == 0) {
        evo_fail(error, EVO_ERROR_INPUT,
                 "%s has no champion yet; there is one when its first generation has ended",
                 archive->directory);
        return NULL;
    }
    if (generation > latest) {
        evo_fail(error, EVO_ERROR_INPUT,
                 "%s has no generation %" G_GUINT64_FORMAT "; choose from 1 to %" G_GUINT64_FORMAT,
                 archive->directory, (guint64)generation, latest);
        return NULL;
    }
    g_autoptr(EvoTransaction) transaction = evo_transaction_read(archive->database);
    g_autoptr(EvoArchivedChampion) found =
        read_champion(archive, generation == 0 ? latest : generation);
    return evo_transaction_commit(transaction, error) ? g_steal_pointer(&found) : NULL;
}

static EvoArchivedChampion *share_champion(const EvoArchivedChampion *original)
{
    EvoArchivedChampion *shared = g_memdup2(original, sizeof *original);
    g_ptr_array_ref(shared->champion.ancestry);
    g_array_ref(shared->champion.tallies);
    g_array_ref(shared->champion.holdout_tallies);
    g_array_ref(shared->weights);
    g_ptr_array_ref(shared->hill);
    g_ptr_array_ref(shared->holdout);
    return shared;
}

EvoArchivedChampion *evo_archive_descendant(EvoArchive *archive, GError **error)
{
    if (archive->descendant != NULL) {
        return share_champion(archive->descendant);
    }
    g_autoptr(EvoArchivedChampion) found = evo_archive_champion(archive, 0, error);
    if (found == NULL || evo_ancestry_is_seeded(found->champion.ancestry)) {
        return g_steal_pointer(&found);
    }
    evo_fail(error, EVO_ERROR_INPUT,
             archive->state.problem->seeds->len == 0
                 ? "%s has no seeds; give it some with 'redbreed resume --seeds PATH'"
                 : "%s has not finished screening its seeds; let it run on with 'redbreed resume'",
             archive->directory);
    return NULL;
}

void evo_archived_champion_free(EvoArchivedChampion *champion)
{
    g_ptr_array_unref(champion->champion.ancestry);
    g_array_unref(champion->champion.tallies);
    g_array_unref(champion->champion.holdout_tallies);
    g_array_unref(champion->weights);
    g_ptr_array_unref(champion->hill);
    g_ptr_array_unref(champion->holdout);
    g_free(champion);
}

GArray *evo_archive_reigns(EvoArchive *archive, GError **error)
{
    g_autoptr(GArray) reigns = g_array_new(FALSE, TRUE, sizeof(EvoReign));
    g_autoptr(EvoTransaction) transaction = evo_transaction_read(archive->database);
    g_autoptr(EvoStatement) query =
        evo_statement_new(archive->database, "SELECT " REIGN_COLUMNS
                                             " FROM champions WHERE crowned <= ? ORDER BY crowned");
    evo_bind_int(query, (int64_t)archive->state.latest.figures.generation);
    while (evo_statement_step(query)) {
        const EvoReign reign = read_reign(query);
        g_array_append_val(reigns, reign);
    }
    return evo_transaction_commit(transaction, error) ? g_steal_pointer(&reigns) : NULL;
}

/* `count` generations that are `stride` apart, from `first`. */
static GArray *read_history(EvoArchive *archive, uint64_t first, guint count, double stride,
                            GError **error)
{
    g_autoptr(GArray) points = g_array_new(FALSE, TRUE, sizeof(EvoHistoryPoint));
    g_autoptr(EvoTransaction) transaction = evo_transaction_read(archive->database);
    g_autoptr(EvoStatement) query = query_history(archive, "WHERE generation = ?");
    for (guint i = 0; i < count; i++) {
        evo_bind_int(query, (int64_t)first + llround(i * stride));
        if (!require_row(archive, query, "a generation is missing")) {
            break;
        }
        const EvoHistoryPoint point = read_point(archive, query);
        g_array_append_val(points, point);
        evo_statement_reset(query);
    }
    return evo_transaction_commit(transaction, error) ? g_steal_pointer(&points) : NULL;
}

GArray *evo_archive_history(EvoArchive *archive, guint most, GError **error)
{
    const uint64_t latest = archive->state.latest.figures.generation;
    const guint count = (guint)MIN(most, latest);
    const double stride = count > 1 ? (double)(latest - 1) / (count - 1) : 1;
    return read_history(archive, 1, count, stride, error);
}

GArray *evo_archive_generations(EvoArchive *archive, uint64_t first, guint count, GError **error)
{
    const uint64_t latest = archive->state.latest.figures.generation;
    const uint64_t remaining = first <= latest ? latest - first + 1 : 0;
    return read_history(archive, first, (guint)MIN(count, remaining), 1, error);
}

static GBytes *read_checkpoint(const EvoArchive *archive)
{
    g_autoptr(EvoStatement) check = evo_statement_new(archive->database, "PRAGMA quick_check(1)");
    if (evo_statement_step(check) && strcmp(evo_column_text(check), "ok") != 0) {
        evo_database_damaged(archive->database, "it fails SQLite's check");
    }
    g_autoptr(EvoStatement) query =
        evo_statement_new(archive->database, "SELECT state FROM checkpoint");
    if (!evo_statement_step(query)) {
        return NULL;
    }
    g_autoptr(GVariant) state = evo_column_variant(query, EVO_STATE_TYPE);
    return g_variant_get_data_as_bytes(state);
}

gboolean evo_archive_checkpoint(EvoArchive *archive, GBytes **state, GError **error)
{
    g_autoptr(EvoTransaction) transaction = evo_transaction_read(archive->database);
    g_autoptr(GBytes) bytes = read_checkpoint(archive);
    if (!evo_transaction_commit(transaction, error)) {
        return FALSE;
    }
    *state = g_steal_pointer(&bytes);
    return TRUE;
}
