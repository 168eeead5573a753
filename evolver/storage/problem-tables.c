#include "evolver/storage/problem-tables.h"

#include <gio/gio.h>

#include "evolver/base/codec.h"
#include "evolver/base/record.h"
#include "evolver/storage/schema.h"
#include "evolver/storage/settings-file.h"

/* Takes over `converter`. NULL if the bytes are not what it reads. */
static GBytes *convert(GBytes *bytes, gpointer converter)
{
    g_autoptr(GConverter) owned = converter;
    g_autoptr(GInputStream) raw = g_memory_input_stream_new_from_bytes(bytes);
    g_autoptr(GInputStream) converted = g_converter_input_stream_new(raw, owned);
    g_autoptr(GOutputStream) result = g_memory_output_stream_new_resizable();
    if (g_output_stream_splice(result, converted, G_OUTPUT_STREAM_SPLICE_CLOSE_TARGET, NULL, NULL) <
        0) {
        return NULL;
    }
    return g_memory_output_stream_steal_as_bytes(G_MEMORY_OUTPUT_STREAM(result));
}

/* Seeds are only ever added, so each row holds the texts of those that joined together. They are
 * compressed as one, since Redcode sources have much in common. */
static void write_seed_texts(EvoDatabase *database, const GPtrArray *texts)
{
    const int64_t stored = evo_database_run(database, "SELECT max(seeds) FROM seed_texts");
    if (stored < 0 || stored >= texts->len) {
        return;
    }
    g_autoptr(GBytes) plain = evo_variant_pack(g_variant_new_bytestring_array(
        (const char *const *)texts->pdata + stored, (gssize)(texts->len - stored)));
    g_autoptr(GBytes) packed =
        convert(plain, g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_ZLIB, -1));
    evo_database_run(database, "INSERT INTO seed_texts VALUES (%u, %p)", texts->len,
                     g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, packed, TRUE));
}

void evo_stage_write(EvoDatabase *database, const EvoProblem *problem, const char *description)
{
    evo_database_run(database,
                     "INSERT INTO stages VALUES "
                     "(NULL, (SELECT ifnull(max(generation), 0) FROM checkpoint), %s, %p, %p, %p)",
                     description, evo_warriors_encode(problem->hill),
                     evo_warriors_encode(problem->holdout), evo_warriors_encode(problem->seeds));
    if (problem->weights->len > 0) {
        evo_database_run(database,
                         "INSERT INTO weights VALUES ((SELECT max(stage) FROM stages), %p)",
                         evo_array_encode("d", problem->weights));
    }
    write_seed_texts(database, problem->seed_texts);
    for (guint i = 0; i < problem->experience->len; i++) {
        evo_database_run(database, "INSERT OR IGNORE INTO experience VALUES (%u, %p)", i,
                         problem->experience->pdata[i]);
    }
}

void evo_problem_write(EvoDatabase *database, const EvoProblem *problem, const char *settings,
                       const char *command)
{
    evo_database_run(database, "INSERT INTO run VALUES (%jd, %s, %s, %u, %p, %p, %p)",
                     g_get_real_time() / G_USEC_PER_SEC, PACKAGE_STRING, command, problem->tuning,
                     evo_rules_encode(&problem->rules), g_variant_new_bytestring(settings),
                     problem->blueprints);
    if (mars_rules_are_for_tournament(&problem->rules) || problem->task != NULL) {
        evo_database_run(
            database, "INSERT INTO contest VALUES (%p, %p)", evo_tournament_encode(&problem->rules),
            g_variant_new_bytestring(problem->task != NULL ? problem->task->text : ""));
    }
    evo_database_run(
        database, "INSERT INTO prior VALUES (%p)",
        g_variant_new_strv((const char *const *)problem->prior->pdata, problem->prior->len));
    evo_stage_write(database, problem, "begun");
}

static void read_warriors(EvoStatement *row, const MarsRules *rules, GPtrArray *warriors)
{
    g_ptr_array_extend_and_steal(
        warriors, evo_warriors_decode(evo_column_variant(row, EVO_WARRIORS_TYPE), rules));
}

void evo_stage_read(EvoDatabase *database, int64_t stage, const MarsRules *rules, GPtrArray *hill,
                    GArray *weights, GPtrArray *holdout)
{
    g_autoptr(EvoStatement) row =
        evo_statement_new(database, "SELECT hill, holdout FROM stages WHERE stage = %jd", stage);
    if (evo_statement_require_row(row, "a hill is missing")) {
        read_warriors(row, rules, hill);
        read_warriors(row, rules, holdout);
    }
    if (evo_run_format_of(database) < 3) {
        return;
    }
    g_autoptr(EvoStatement) stored =
        evo_statement_new(database, "SELECT weights FROM weights WHERE stage = %jd", stage);
    if (evo_statement_step(stored) &&
        evo_array_decode(evo_column_variant(stored, "ad"), weights)->len != hill->len) {
        evo_database_damaged(database, "its weights are not those of its hill");
    }
}

/* Takes over `strings`, which may be NULL. */
static void append_strings(GPtrArray *array, GStrv strings)
{
    for (GStrv string = strings; string != NULL && *string != NULL; string++) {
        g_ptr_array_add(array, *string);
    }
    g_free(strings);
}

static void read_seed_texts(EvoDatabase *database, GPtrArray *texts)
{
    g_autoptr(EvoStatement) rows =
        evo_statement_new(database, "SELECT seeds, texts FROM seed_texts ORDER BY seeds");
    while (evo_statement_step(rows)) {
        const int64_t seeds = evo_column_int(rows);
        g_autoptr(GBytes) packed = g_variant_get_data_as_bytes(evo_column_variant(rows, "ay"));
        g_autoptr(GBytes) plain =
            convert(packed, g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_ZLIB));
        g_autoptr(GVariant) row = plain != NULL ? evo_variant_unpack("aay", plain) : NULL;
        append_strings(texts, row != NULL ? g_variant_dup_bytestring_array(row, NULL) : NULL);
        if (texts->len != seeds) {
            evo_database_damaged(database, "some of its seeds' sources are missing");
        }
    }
}

/* A seed whose text the run has not kept gets an empty one. */
static void read_seeds(EvoDatabase *database, int64_t stage, EvoProblem *problem)
{
    g_autoptr(EvoStatement) row =
        evo_statement_new(database, "SELECT seeds FROM stages WHERE stage = %jd", stage);
    if (evo_statement_step(row)) {
        read_warriors(row, &problem->rules, problem->seeds);
    }
    if (evo_run_format_of(database) >= 2) {
        read_seed_texts(database, problem->seed_texts);
    }
    if (problem->seed_texts->len > problem->seeds->len) {
        evo_database_damaged(database, "it has more sources than seeds");
    }
    while (problem->seed_texts->len < problem->seeds->len) {
        g_ptr_array_add(problem->seed_texts, g_strdup(""));
    }
}

static void read_knowledge(EvoDatabase *database, EvoProblem *problem)
{
    g_autoptr(EvoStatement) prior = evo_statement_new(database, "SELECT recipes FROM prior");
    while (evo_statement_step(prior)) {
        append_strings(problem->prior, g_variant_dup_strv(evo_column_variant(prior, "as"), NULL));
    }
    g_autoptr(EvoStatement) rows =
        evo_statement_new(database, "SELECT record FROM experience ORDER BY number");
    while (evo_statement_step(rows)) {
        g_ptr_array_add(problem->experience,
                        g_variant_ref(evo_column_variant(rows, EVO_RECORD_TYPE)));
    }
}

/* Adds the tournament rules to `rules`, and returns the text of the task, or NULL. */
static char *read_contest(EvoDatabase *database, MarsRules *rules)
{
    g_autoptr(EvoStatement) row =
        evo_statement_new(database, "SELECT tournament, task FROM contest");
    if (!evo_statement_step(row)) {
        return NULL;
    }
    evo_tournament_decode(evo_column_variant(row, EVO_TOURNAMENT_TYPE), rules);
    const char *task = g_variant_get_bytestring(evo_column_variant(row, "ay"));
    return *task != '\0' ? g_strdup(task) : NULL;
}

static void read_settings(EvoDatabase *database, const char *text, GKeyFile *file,
                          EvoProblem *problem)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(EvoSettings) settings = NULL;
    if (g_key_file_load_from_data(file, text, strlen(text), G_KEY_FILE_NONE, &cause)) {
        settings = evo_settings_from_stored(file, &cause);
    }
    if (settings == NULL) {
        evo_database_damaged(database, cause->message);
        return;
    }
    problem->parameters = settings->parameters;
    problem->seed = settings->seed;
    problem->has_built_in_hill = settings->hill == NULL;
}

EvoProblem *evo_problem_read(EvoDatabase *database, GKeyFile *settings)
{
    g_autoptr(EvoStatement) row =
        evo_statement_new(database, "SELECT rules, tuning, settings, blueprints FROM run");
    if (!evo_statement_require_row(row, "its settings are missing")) {
        return NULL;
    }
    MarsRules rules = evo_rules_decode(evo_column_variant(row, EVO_RULES_TYPE));
    g_autofree char *task_text =
        evo_run_format_of(database) >= 3 ? read_contest(database, &rules) : NULL;
    const gboolean are_sound = evo_rules_check_for_scoring(&rules, NULL);
    EvoTask *task =
        are_sound && task_text != NULL ? evo_task_parse(task_text, "task", &rules, NULL) : NULL;
    if (!are_sound || (task_text != NULL && task == NULL)) {
        evo_database_damaged(database, "its rules are impossible");
        return NULL;
    }
    EvoProblem *problem = evo_problem_new(&rules);
    problem->task = task;
    problem->tuning = evo_column_int(row) != 0;
    read_settings(database, g_variant_get_bytestring(evo_column_variant(row, "ay")), settings,
                  problem);
    g_variant_unref(problem->blueprints);
    problem->blueprints = g_variant_ref(evo_column_variant(row, EVO_BLUEPRINTS_TYPE));
    const int64_t stage = evo_database_run(database, "SELECT max(stage) FROM stages");
    evo_stage_read(database, stage, &rules, problem->hill, problem->weights, problem->holdout);
    read_seeds(database, stage, problem);
    if (evo_run_format_of(database) >= 4) {
        read_knowledge(database, problem);
    }
    return problem;
}
