/* The parts of a run that its commands cannot show from outside. */
#include <glib.h>
#include <glib/gstdio.h>
#include <sqlite3.h>

#include "evolver/exec/thread-executor.h"
#include "evolver/run/run.h"
#include "evolver/storage/settings-file.h"

static void test_durations(void)
{
    static const struct {
        const char *text;
        double seconds; /* 0 if it must be refused */
    } cases[] = {
        {"90", 90},      {"90s", 90}, {"10m", 600}, {"1.5H", 5400}, {"1h30m", 5400}, {"3d", 259200},
        {"2w", 1209600}, {"", 0},     {"0", 0},     {"-5s", 0},     {"1h30", 0},     {"10ms", 0},
        {"1e3", 0},      {"nan", 0},  {"0x10", 0},  {"1,5m", 0},    {"9999w", 0},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(EvoSettings) settings = evo_settings_new();
        const gboolean read =
            evo_settings_set(settings, evo_setting_find("time"), cases[i].text, NULL);
        g_assert_cmpint(read, ==, cases[i].seconds > 0);
        g_assert_cmpfloat(settings->time, ==, cases[i].seconds);
    }
}

static void test_settings_are_kept_to_the_bit(void)
{
    g_autoptr(EvoSettings) settings = evo_settings_new();
    settings->seed = G_MAXUINT64;
    settings->parameters.optimism = 1 / 3.0;
    settings->parameters.founding_share = 0;
    settings->parameters.coevolve = TRUE;
    settings->challenge = g_strdup("/a b;c\\d\n");
    g_autofree char *data = evo_settings_to_data(settings, EVO_FOR_EVOLVE);
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_assert_true(g_key_file_load_from_data(file, data, strlen(data), G_KEY_FILE_NONE, NULL));
    g_autoptr(EvoSettings) kept = evo_settings_from_stored(file, NULL);
    g_assert_cmpuint(kept->seed, ==, G_MAXUINT64);
    g_assert_cmpfloat(kept->parameters.optimism, ==, 1 / 3.0);
    g_assert_cmpfloat(kept->parameters.founding_share, ==, 0);
    g_assert_true(kept->parameters.coevolve);
    g_assert_cmpstr(kept->challenge, ==, settings->challenge);
}

static EvoRun *small_run(const char *directory)
{
    g_autoptr(EvoSettings) settings = evo_settings_new();
    settings->out = g_strdup(directory);
    settings->parameters.population = 1;
    settings->parameters.effort = 1;
    g_autoptr(EvoProblem) problem = evo_problem_new(mars_rules_for_tag("nano"));
    const MarsInstruction sitter = {.opcode = MARS_JMP};
    g_ptr_array_add(problem->hill, mars_warrior_new(&sitter, 1, 0));
    return evo_run_create(problem, settings, "redbreed evolve", NULL);
}

static EvoSaveResult step_and_save(const EvoRun *run, EvoSearch *search, EvoExecutor *executor)
{
    g_assert_true(evo_search_step(search, executor, NULL));
    evo_recorder_note(run->recorder, evo_search_figures(search), evo_search_champion(search),
                      evo_search_islands(search), 1);
    g_autoptr(GBytes) state = evo_search_checkpoint(search);
    const EvoSnapshot snapshot = {
        .state = state, .elites = evo_search_elites(search), .designs = evo_search_designs(search)};
    return evo_recorder_save(run->recorder, &snapshot, FALSE, NULL);
}

static void test_a_long_read_only_postpones_a_checkpoint(void)
{
    g_autofree char *directory = g_dir_make_tmp("redbreed-XXXXXX", NULL);
    g_autoptr(EvoRun) run = small_run(directory);
    g_autoptr(EvoSearch) search =
        evo_search_new(evo_run_problem(run), evo_strategy_for(evo_run_problem(run)), NULL, NULL);
    g_autoptr(EvoExecutor) executor = evo_thread_executor_new(&evo_run_problem(run)->rules, 1);
    g_autofree char *path = g_build_filename(directory, "run.sqlite", NULL);
    sqlite3 *reader = NULL;
    g_assert_cmpint(sqlite3_open(path, &reader), ==, SQLITE_OK);
    g_assert_cmpint(sqlite3_exec(reader, "BEGIN; SELECT * FROM run", NULL, NULL, NULL), ==,
                    SQLITE_OK);
    g_assert_cmpint(step_and_save(run, search, executor), ==, EVO_SAVE_POSTPONED);
    sqlite3_close(reader);
    g_assert_cmpint(step_and_save(run, search, executor), ==, EVO_SAVED);

    g_autoptr(EvoArchive) archive = evo_archive_open(directory, NULL);
    g_autoptr(GArray) history = evo_archive_history(archive, 10, NULL);
    g_assert_cmpuint(history->len, ==, 2);

    g_autofree char *lock = g_build_filename(directory, "run.lock", NULL);
    g_unlink(lock);
    g_unlink(path);
    g_assert_cmpint(g_rmdir(directory), ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/run/durations", test_durations);
    g_test_add_func("/run/settings-are-kept-to-the-bit", test_settings_are_kept_to_the_bit);
    g_test_add_func("/run/long-read", test_a_long_read_only_postpones_a_checkpoint);
    return g_test_run();
}
