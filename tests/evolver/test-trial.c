/* What is said and handed back when a champion has been rewritten, and so has no recipe. */
#include <string.h>

#include "evolver/report/champion-entry.h"
#include "evolver/report/seed-summary.h"
#include "evolver/run/trial.h"
#include "evolver/tuning/tuning.h"
#include "mars/assembler.h"
#include "tests/support/blueprints.h"

/* It bombs itself almost at once. */
static const char POOR[] = ";name Poor\n"
                           ";author Ann\n"
                           "step    equ     79          ; how far\n"
                           "top     add.ab  #step, rock ; aim\n"
                           "        mov.i   rock, @rock\n"
                           "        jmp     top\n"
                           "rock    dat     0, 0\n";

static MarsWarrior *assemble(const char *text, const MarsRules *rules)
{
    MarsWarrior *warrior = mars_assemble(text, strlen(text), rules, NULL, NULL);
    g_assert_nonnull(warrior);
    return warrior;
}

static EvoProblem *new_tuning(const char *preset)
{
    const MarsRules rules = test_rules(preset);
    EvoProblem *problem = evo_problem_new(&rules);
    const char *sources[] = {POOR, NULL};
    g_variant_unref(problem->blueprints);
    problem->blueprints = test_blueprints(sources);
    problem->tuning = TRUE;
    g_ptr_array_add(problem->hill, assemble("jmp 0\n", &rules));
    g_ptr_array_add(problem->hill, assemble("spl 0\njmp -1\n", &rules));
    return problem;
}

static void clear_champion(EvoChampion *champion)
{
    g_ptr_array_unref(champion->ancestry);
    g_array_unref(champion->tallies);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EvoChampion, clear_champion)

static EvoChampion new_champion(const EvoProblem *problem, const char *text)
{
    g_autoptr(MarsWarrior) warrior = assemble(text, &problem->rules);
    g_autoptr(EvoIndividual) heir = evo_individual_new(warrior);
    return (EvoChampion){.ancestry = evo_ancestry_extend(NULL, heir),
                         .tallies = g_array_new(FALSE, FALSE, sizeof(EvoTally))};
}

static void test_the_diff_shows_added_and_changed_lines(void)
{
    g_autoptr(EvoProblem) problem = new_tuning("nano");
    g_auto(EvoChampion) champion =
        new_champion(problem, "spl #0, <-9\nadd.ab #5, 3\nmov.i 2, @2\njmp -2\ndat 0, 0\n");
    g_autoptr(EvoTrial) trial =
        evo_trial_hold(problem, &(EvoArchivedChampion){.champion = champion}, 1, 0, FALSE, NULL);
    g_assert_cmpint(trial->verdict, ==, EVO_GAIN_REAL);
    g_assert_cmpfloat(trial->hill.after.score, >, trial->hill.before.score);
    g_assert_cmpstr(trial->diff, ==,
                    "   3 - step    equ     79          ; how far\n"
                    "   3 + step    equ     5          ; how far\n"
                    "   4 +         spl.b   #0, <-9\n");
}

/* A few rounds on a large core cannot tell two stones apart. */
static void test_a_hurried_trial_overrules_the_search_only_for_a_loss(void)
{
    static const struct {
        const char *champion;
        gboolean is_hurried;
        EvoGainVerdict verdict;
        gboolean keeps_original;
    } cases[] = {
        {"add.ab #79, 3\nmov.i 2, @2\njmp -2\ndat 1, 0\n", TRUE, EVO_GAIN_UNCHECKED, FALSE},
        {"add.ab #79, 3\nmov.i 2, @2\njmp -2\ndat 1, 0\n", FALSE, EVO_GAIN_NOT_SHOWN, TRUE},
        {"dat 1, 1\n", TRUE, EVO_GAIN_NOT_SHOWN, TRUE},
        {POOR, TRUE, EVO_GAIN_NONE, TRUE},
    };
    g_autoptr(EvoProblem) problem = new_tuning("94nop");
    while (problem->hill->len < 10) {
        g_ptr_array_add(problem->hill, assemble("mov.i 0, 1\n", &problem->rules));
    }
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(EvoChampion) champion = new_champion(problem, cases[i].champion);
        /* So little time allows only the first step, on any machine. */
        g_autoptr(EvoTrial) trial =
            evo_trial_hold(problem, &(EvoArchivedChampion){.champion = champion}, 1, 1e-9,
                           cases[i].is_hurried, NULL);
        g_autoptr(GBytes) original = g_bytes_new_static(POOR, strlen(POOR));
        g_assert_cmpint(trial->verdict, ==, cases[i].verdict);
        g_assert_cmpint(g_bytes_equal(trial->source, original), ==, cases[i].keeps_original);
    }
}

static void test_no_result_is_called_evolved(void)
{
    static const char *const cases[][2] = {
        {POOR, ";strategy An unchanged copy of Poor by Ann\n"},
        {"add.ab #5, 3\nmov.i 2, @2\njmp -2\ndat 0, 0\n",
         ";strategy A near copy of Poor by Ann\n"
         ";strategy Tuned by redbreed, in 1 of 4 instructions\n"},
        {"add.ab #79, 3\nmov.i 2, @2\njmp -2\ndat 0, 0\nend 1\n", "only in its start"},
        {"spl #0\nmov.i 2, <-3\ndjn.f -1, <-20\n", ";strategy A rewritten copy of Poor by Ann\n"},
    };
    g_autoptr(EvoProblem) problem = new_tuning("nano");
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(EvoChampion) champion = new_champion(problem, cases[i][0]);
        const EvoEntry entry =
            evo_entry_to_send(problem, &(EvoArchivedChampion){.champion = champion});
        g_autofree char *text = evo_entry_text(&entry);
        g_assert_nonnull(strstr(text, cases[i][1]));
        g_assert_null(strstr(text, "Evolved"));
        g_autoptr(MarsWarrior) again = assemble(text, &problem->rules);
        g_assert_true(mars_warrior_same_code(again, entry.warrior));
    }
}

static void test_a_warrior_without_genes_can_be_rewritten(void)
{
    const MarsRules rules = test_rules("94");
    const char *sources[] = {"imp mov.i #0, 1 ; onwards\n", NULL};
    g_autoptr(GVariant) blueprints = test_blueprints(sources);
    g_assert_null(evo_library_new_for_tuning(blueprints, &rules, NULL));
    g_autoptr(EvoLibrary) library = evo_library_new_for_rewriting(blueprints, &rules, NULL);
    g_autofree char *recipe = evo_recipe_original(library);
    EvoRng rng = evo_rng_new(1, 0);
    g_assert_null(test_mutate(library, recipe, TEST_REDRAW, &rng));

    g_autoptr(MarsWarrior) child = assemble("mov.i #0, 1\ndat 3, 4\n", &rules);
    const EvoOrigins origins = {.blueprints = blueprints, .tuning = TRUE};
    g_autoptr(GBytes) source = evo_origins_source(&origins, &rules, child, NULL, NULL);
    const char expected[] = "imp mov.i #0, 1 ; onwards\n        dat.f   3, 4\n";
    g_assert_cmpmem(g_bytes_get_data(source, NULL), g_bytes_get_size(source), expected,
                    strlen(expected));
}

/* A cross founds a line of its own, so it is the first of its ancestry, as a seed is. */
static void test_only_a_seeds_own_code_is_called_a_seed(void)
{
    const MarsRules rules = test_rules("nano");
    g_autoptr(EvoProblem) problem = evo_problem_new(&rules);
    g_ptr_array_add(problem->seeds, assemble(POOR, &rules));
    const struct {
        const char *text;
        EvoKinship kinship;
    } cases[] = {
        {POOR, EVO_KINSHIP_SEED},
        {"spl #0\nadd.ab #5, 3\nmov.i 2, @2\njmp -2\ndat 0, 0\n", EVO_KINSHIP_DESCENDANT},
        {"spl #0\nmov.i >9, {-1\ndjn.f -1, <-20\n", EVO_KINSHIP_NONE},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(EvoChampion) champion = new_champion(problem, cases[i].text);
        evo_names_add(&((EvoIndividual *)champion.ancestry->pdata[0])->credits, "Poor by Ann");
        const EvoSeedResult result = {.descendant = champion};
        const EvoRunState state = {.problem = problem, .seed_result = &result};
        g_autoptr(EvoSeedSummary) summary = evo_seed_summary_new(&state, &champion);
        g_assert_cmpint(summary->champion, ==, cases[i].kinship);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/trial/diff", test_the_diff_shows_added_and_changed_lines);
    g_test_add_func("/trial/hurried", test_a_hurried_trial_overrules_the_search_only_for_a_loss);
    g_test_add_func("/trial/headings", test_no_result_is_called_evolved);
    g_test_add_func("/trial/no-genes", test_a_warrior_without_genes_can_be_rewritten);
    g_test_add_func("/trial/kinship", test_only_a_seeds_own_code_is_called_a_seed);
    return g_test_run();
}
