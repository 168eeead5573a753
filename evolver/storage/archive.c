#include "evolver/storage/archive.h"

#include <math.h>

#include "evolver/base/error.h"
#include "evolver/storage/problem-tables.h"
#include "evolver/storage/schema.h"

#define REIGN_COLUMNS "crowned, score, margin, rounds, holdout, holdout_margin, holdout_rounds"
#define CHAMPION_COLUMNS REIGN_COLUMNS ", stage, ancestry, tallies, holdout_tallies"

struct EvoArchive {
    char *directory;
    EvoDatabase *database;
    EvoRunState state;
    int64_t format;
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

static void read_amendments(EvoArchive *archive)
{
    g_autoptr(EvoStatement) changes = evo_statement_new(
        archive->database,
        "SELECT generation, description FROM stages WHERE stage > 1 ORDER BY stage");
    while (evo_statement_step(changes)) {
        EvoAmendment amendment = {.generation = (uint64_t)evo_column_int(changes)};
        amendment.description = g_utf8_make_valid(evo_column_text(changes), -1);
        g_array_append_val(archive->state.amendments, amendment);
    }
}

/* Reads all columns of `generations`. */
static EvoHistoryPoint read_point(const EvoArchive *archive, EvoStatement *query)
{
    EvoHistoryPoint point = {.figures.generation = (uint64_t)evo_column_int(query)};
    point.seconds = evo_column_real(query) / EVO_THOUSANDTHS;
    point.figures.rounds = (uint64_t)evo_column_int(query);
    point.figures.children = (uint64_t)evo_column_int(query);
    point.figures.best = evo_column_real(query) / EVO_THOUSANDTHS;
    point.figures.mean = evo_column_real(query) / EVO_THOUSANDTHS;
    point.champion = evo_column_real(query) / EVO_THOUSANDTHS;
    point.holdout = evo_column_real(query) / EVO_THOUSANDTHS;
    point.islands = g_intern_string(archive->format >= 2 ? evo_column_text(query) : "");
    return point;
}

static void read_progress(EvoArchive *archive)
{
    EvoRunState *state = &archive->state;
    g_autoptr(EvoStatement) run =
        evo_statement_new(archive->database, "SELECT created, command FROM run");
    if (evo_statement_step(run)) {
        state->created = state->saved = evo_column_int(run);
        state->command = g_utf8_make_valid(evo_column_text(run), -1);
    }
    g_autoptr(EvoStatement) last = evo_statement_new(
        archive->database, "SELECT * FROM generations ORDER BY generation DESC LIMIT 1");
    state->latest = evo_statement_step(last) ? read_point(archive, last)
                                             : (EvoHistoryPoint){.holdout = NAN, .islands = ""};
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

static EvoIndividual *read_individual(const EvoArchive *archive, EvoStatement *query)
{
    return evo_individual_decode(evo_column_variant(query, EVO_INDIVIDUAL_TYPE),
                                 &archive->state.problem->rules);
}

static GPtrArray *read_ancestry(const EvoArchive *archive, EvoStatement *owner)
{
    gsize count = 0;
    const int64_t *rows = g_variant_get_fixed_array(
        evo_column_variant(owner, EVO_ANCESTOR_ROWS_TYPE), &count, sizeof *rows);
    GPtrArray *ancestry = evo_individual_array_new();
    for (gsize i = 0; i < count; i++) {
        g_autoptr(EvoStatement) query = evo_statement_new(
            archive->database, "SELECT data FROM individuals WHERE individual = %jd", rows[i]);
        if (evo_statement_require_row(query, "an ancestor is missing")) {
            g_ptr_array_add(ancestry, read_individual(archive, query));
        }
    }
    return ancestry;
}

static void read_designs(EvoArchive *archive)
{
    g_autoptr(EvoStatement) query = evo_statement_new(
        archive->database,
        "SELECT best, score, standard_error, share, gained FROM designs ORDER BY rowid");
    while (evo_statement_step(query)) {
        EvoDesignStanding design = {.best = read_individual(archive, query)};
        design.score = evo_column_real(query);
        design.standard_error = evo_column_real(query);
        design.share = evo_column_real(query);
        design.gained = (uint64_t)evo_column_int(query);
        g_array_append_val(archive->state.designs, design);
    }
}

static void read_elites(EvoArchive *archive)
{
    g_autoptr(EvoStatement) query = evo_statement_new(
        archive->database, "SELECT map_column, map_row, ancestry FROM elites ORDER BY rowid");
    while (evo_statement_step(query)) {
        EvoElite *elite = g_new0(EvoElite, 1);
        elite->column = (guint)evo_column_int(query);
        elite->row = (guint)evo_column_int(query);
        GVariant *ancestry = evo_column_variant(query, "a" EVO_INDIVIDUAL_TYPE);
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
    return evo_array_decode(evo_column_variant(query, "a" EVO_TALLY_TYPE),
                            g_array_new(FALSE, TRUE, sizeof(EvoTally)));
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
    evo_stage_read(archive->database, stage, &archive->state.problem->rules, found->hill,
                   found->weights, found->holdout);
}

/* Reads CHAMPION_COLUMNS. */
static EvoArchivedChampion *read_champion(const EvoArchive *archive, EvoStatement *query)
{
    EvoArchivedChampion *found = g_rc_box_new0(EvoArchivedChampion);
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

static void read_seed_result(EvoArchive *archive)
{
    g_autoptr(EvoStatement) query = evo_statement_new(
        archive->database,
        "SELECT " CHAMPION_COLUMNS ", seed, seed_score, seed_margin, seed_rounds FROM seed_result");
    if (!evo_statement_step(query)) {
        return;
    }
    archive->descendant = read_champion(archive, query);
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
    archive->format = evo_run_format_of(archive->database);
    archive->stage = evo_database_run(archive->database, "SELECT max(stage) FROM stages");
    archive->state.problem = evo_problem_read(archive->database, archive->state.settings);
    /* Nothing can be decoded without the rules. */
    if (archive->state.problem != NULL) {
        read_amendments(archive);
        read_progress(archive);
        read_elites(archive);
        read_operators(archive);
        if (archive->format >= 2) {
            read_seed_result(archive);
        }
        if (archive->format >= 4) {
            read_designs(archive);
        }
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
    g_autoptr(EvoStatement) query =
        evo_statement_new(archive->database,
                          "SELECT " CHAMPION_COLUMNS
                          " FROM champions WHERE crowned <= %ju ORDER BY crowned DESC LIMIT 1",
                          generation == 0 ? latest : generation);
    g_autoptr(EvoArchivedChampion) found = evo_statement_require_row(query, "a champion is missing")
                                               ? read_champion(archive, query)
                                               : NULL;
    return evo_transaction_commit(transaction, error) ? g_steal_pointer(&found) : NULL;
}

EvoArchivedChampion *evo_archive_descendant(EvoArchive *archive, GError **error)
{
    if (archive->descendant != NULL) {
        return g_rc_box_acquire(archive->descendant);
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

static void clear_champion(gpointer data)
{
    EvoArchivedChampion *champion = data;
    g_ptr_array_unref(champion->champion.ancestry);
    g_array_unref(champion->champion.tallies);
    g_array_unref(champion->champion.holdout_tallies);
    g_array_unref(champion->weights);
    g_ptr_array_unref(champion->hill);
    g_ptr_array_unref(champion->holdout);
}

void evo_archived_champion_free(EvoArchivedChampion *champion)
{
    g_rc_box_release_full(champion, clear_champion);
}

GArray *evo_archive_reigns(EvoArchive *archive, GError **error)
{
    g_autoptr(GArray) reigns = g_array_new(FALSE, TRUE, sizeof(EvoReign));
    g_autoptr(EvoTransaction) transaction = evo_transaction_read(archive->database);
    g_autoptr(EvoStatement) query = evo_statement_new(
        archive->database,
        "SELECT " REIGN_COLUMNS " FROM champions WHERE crowned <= %ju ORDER BY crowned",
        archive->state.latest.figures.generation);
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
    g_autoptr(EvoStatement) query = evo_statement_new(
        archive->database,
        "WITH RECURSIVE steps (i) AS (VALUES (0) UNION ALL SELECT i + 1 FROM steps LIMIT %u)"
        " SELECT generations.* FROM steps CROSS JOIN generations"
        " ON generation = %ju + CAST(i * %f + 0.5 AS INTEGER)",
        count, first, stride);
    while (points->len < count && evo_statement_require_row(query, "a generation is missing")) {
        const EvoHistoryPoint point = read_point(archive, query);
        g_array_append_val(points, point);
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

gboolean evo_archive_checkpoint(EvoArchive *archive, GBytes **state, GError **error)
{
    g_autoptr(EvoTransaction) transaction = evo_transaction_read(archive->database);
    g_autoptr(EvoStatement) check = evo_statement_new(archive->database, "PRAGMA quick_check(1)");
    if (evo_statement_step(check) && strcmp(evo_column_text(check), "ok") != 0) {
        evo_database_damaged(archive->database, "it fails SQLite's check");
    }
    g_autoptr(EvoStatement) query =
        evo_statement_new(archive->database, "SELECT state FROM checkpoint");
    GVariant *stored = evo_statement_step(query) ? evo_column_variant(query, EVO_STATE_TYPE) : NULL;
    if (!evo_transaction_commit(transaction, error)) {
        return FALSE;
    }
    *state = stored != NULL ? g_variant_get_data_as_bytes(stored) : NULL;
    return TRUE;
}
