/* The report of a run that is large in every way. */
#include "evolver/base/rng.h"
#include "evolver/report/page.h"
#include "evolver/storage/recorder.h"

enum { GENERATIONS = 1000000, OPPONENTS = 700, ANCESTORS = 300, MOST_BYTES = 2000000 };

/* It stands still, so its battles are cheap. Each letter of its name needs escaping. */
static const EvoPoints DUEL = {.by_survivors = {0, 3, 1}, .most = 3};

static MarsWarrior *bulky_warrior(EvoRng *rng, const MarsRules *rules)
{
    MarsInstruction code[MARS_MAX_LENGTH] = {
        {MARS_JMP, MARS_MOD_B, MARS_DIRECT, MARS_DIRECT, 0, 0}};
    for (uint32_t i = 1; i < rules->max_length; i++) {
        code[i] = MARS_EMPTY_CELL;
        code[i].a = evo_rng_below(rng, rules->core_size);
    }
    MarsWarrior *warrior = mars_warrior_new(code, rules->max_length, 0);
    g_free(warrior->name);
    g_free(warrior->author);
    warrior->name = g_strnfill(250, '"');
    warrior->author = g_strnfill(250, '"');
    return warrior;
}

static GArray *add_opponents(GPtrArray *opponents, EvoRng *rng, const MarsRules *rules)
{
    GArray *tallies = g_array_new(FALSE, FALSE, sizeof(EvoTally));
    for (guint i = 0; i < OPPONENTS; i++) {
        g_ptr_array_add(opponents, bulky_warrior(rng, rules));
        EvoTally tally = {0};
        evo_tally_count(&tally, &DUEL, 2, 100);
        g_array_append_val(tallies, tally);
    }
    return tallies;
}

static void record_run(const char *folder)
{
    MarsRules rules = mars_rules_default();
    rules.max_cycles = 100;
    g_autoptr(EvoProblem) problem = evo_problem_new(&rules);
    EvoRng rng = evo_rng_new(1, 1);
    g_autoptr(GArray) tallies = add_opponents(problem->hill, &rng, &rules);
    g_autoptr(GArray) holdout_tallies = add_opponents(problem->holdout, &rng, &rules);
    g_autoptr(GPtrArray) ancestry = evo_individual_array_new();
    for (guint i = 0; i < ANCESTORS; i++) {
        g_autoptr(MarsWarrior) warrior = bulky_warrior(&rng, &rules);
        g_ptr_array_add(ancestry, evo_individual_new(warrior));
    }
    const EvoScore score = {100, 1, (uint64_t)100 * OPPONENTS};
    const EvoChampion champion = {ancestry, 1, score, score, tallies, holdout_tallies};

    g_autoptr(GError) error = NULL;
    g_autoptr(EvoRecorder) recorder =
        evo_recorder_create(folder, problem, "[evolve]\nseed=1\n", "test", &error);
    g_assert_no_error(error);
    /* Noting a champion copies it, so a slight one stands in until the last generation. */
    g_autoptr(GPtrArray) nobody = g_ptr_array_new();
    g_autoptr(GArray) none = g_array_new(FALSE, FALSE, sizeof(EvoTally));
    const EvoChampion slight = {nobody, 1, score, score, none, none};
    for (uint64_t generation = 1; generation <= GENERATIONS; generation++) {
        const EvoFigures figures = {generation, generation, generation, 300 * evo_rng_unit(&rng),
                                    100 * evo_rng_unit(&rng)};
        evo_recorder_note(recorder, &figures, generation < GENERATIONS ? &slight : &champion, "",
                          (double)generation);
    }
    g_autoptr(GBytes) state = g_bytes_new_static("state", 5);
    g_autoptr(GPtrArray) elites = g_ptr_array_new();
    g_autoptr(GArray) designs = evo_design_standings_new();
    const EvoSnapshot snapshot = {.state = state, .elites = elites, .designs = designs};
    evo_recorder_save(recorder, &snapshot, TRUE, &error);
    g_assert_no_error(error);
}

static void test_size(void)
{
    g_autofree char *folder = g_build_filename(g_get_user_data_dir(), "run", NULL);
    record_run(folder);
    g_autoptr(GError) error = NULL;
    g_autofree char *page = evo_page_text(&(EvoPageRequest){.run = folder}, &error);
    g_assert_no_error(error);
    g_test_message("%zu bytes", strlen(page));
    g_assert_nonnull(strstr(page, "<dt>Generations</dt><dd><b>1M</b>"));
    g_assert_cmpuint(strlen(page), <, MOST_BYTES);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/page/a-million-generations", test_size);
    return g_test_run();
}
