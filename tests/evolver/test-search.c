#include <math.h>

#include "evolver/base/error.h"
#include "evolver/exec/thread-executor.h"
#include "evolver/run/run.h"
#include "evolver/search/search.h"
#include "tests/support/breeding.h"
#include "tests/support/virtual-executor.h"

static void test_champion_improves_with_an_exact_score(void)
{
    g_autoptr(EvoProblem) problem = breeding_problem("nano");
    g_autoptr(EvoSearch) early = breeding_advance(problem, NULL, 1, 1);
    problem->parameters.effort = 400;
    g_autoptr(EvoSearch) late = breeding_advance(problem, NULL, 60, 2);
    const EvoChampion *champion = evo_search_champion(late);
    g_assert_cmpfloat(champion->score.score, >, evo_search_champion(early)->score.score + 20);
    g_assert_cmpfloat(champion->score.margin, ==, 0);
    g_assert_cmpfloat_with_epsilon(champion->score.score,
                                   breeding_true_score(problem, breeding_champion(late)->warrior),
                                   1e-9);
    g_assert_cmpuint(champion->ancestry->len, >, 1);
    g_assert_cmpstr(((EvoIndividual *)champion->ancestry->pdata[0])->changes[0], ==, "random code");
    g_assert_cmpuint(evo_search_elites(late)->len, >, 0);
}

static void test_sampled_score_is_not_inflated(void)
{
    g_autoptr(EvoProblem) problem = breeding_problem("tiny");
    problem->rules.max_cycles = 700;
    g_autoptr(EvoSearch) search = breeding_advance(problem, NULL, 40, 2);
    const EvoScore stated = evo_search_champion(search)->score;
    g_assert_cmpfloat(stated.margin, >, 0);
    g_assert_cmpfloat(
        fabs(stated.score - breeding_true_score(problem, breeding_champion(search)->warrior)), <,
        stated.margin);
}

static void test_course_ignores_threads_and_resuming(void)
{
    enum { GENERATIONS = 40 };
    g_autoptr(EvoProblem) problem = breeding_problem("nano");
    problem->parameters.coevolve = TRUE;
    g_ptr_array_add(problem->seeds, mars_warrior_ref(problem->hill->pdata[0]));
    g_autoptr(EvoSearch) unbroken = breeding_advance(problem, NULL, GENERATIONS, 1);
    g_autoptr(GBytes) expected = evo_search_checkpoint(unbroken);
    g_assert_cmpuint(evo_search_rivals(unbroken), >, 0);
    breeding_assert_one_course(problem, GENERATIONS);
    problem->seed++;
    g_autoptr(GBytes) other = breeding_checkpoint(problem, NULL, GENERATIONS, 2);
    g_assert_false(g_bytes_equal(expected, other));
}

/* With one line left, its batches are all that 64 threads have to share. */
static void test_many_threads_get_jobs_and_change_nothing(void)
{
    enum { THREADS = 64, GENERATIONS = 3 };
    g_autoptr(EvoProblem) problem = breeding_problem("tiny");
    problem->rules.max_cycles = 2000;
    problem->parameters.population = 1;
    problem->parameters.effort = 4000;
    VirtualTimes times = {0};
    g_autoptr(EvoExecutor) executor = virtual_executor_new(&problem->rules, THREADS, &times);
    g_autoptr(EvoSearch) search = evo_search_new(problem, evo_strategy_for(problem), NULL, NULL);
    for (guint i = 0; i < GENERATIONS; i++) {
        g_assert_true(evo_search_step(search, executor, NULL));
    }
    g_assert_cmpuint(times.jobs, >, (uint64_t)THREADS * GENERATIONS);
    g_autoptr(GBytes) found = evo_search_checkpoint(search);
    g_autoptr(GBytes) expected = breeding_checkpoint(problem, NULL, GENERATIONS, 1);
    g_assert_true(g_bytes_equal(found, expected));
}

static void test_holdout_steers_nothing(void)
{
    g_autoptr(EvoProblem) problem = breeding_problem("tiny");
    problem->rules.max_cycles = 700;
    g_autoptr(EvoSearch) without = breeding_advance(problem, NULL, 25, 2);
    g_ptr_array_add(problem->holdout, breeding_warrior(&problem->rules, "spl 0\n mov 0, 1\n"));
    g_autoptr(EvoSearch) with = breeding_advance(problem, NULL, 25, 2);
    g_assert_cmpuint(evo_search_champion(with)->holdout.rounds, >, 0);
    g_assert_true(mars_warrior_same_code(breeding_champion(with)->warrior,
                                         breeding_champion(without)->warrior));
    g_assert_cmpfloat(evo_search_figures(with)->mean, ==, evo_search_figures(without)->mean);
    g_assert_cmpfloat(evo_search_champion(with)->score.score, ==,
                      evo_search_champion(without)->score.score);
}

/* Plays every batch, but says after some runs that it was stopped. */
typedef struct {
    EvoExecutor interface;
    EvoExecutor *real;
    guint runs_left;
} Rationed;

static gboolean run_rationed(EvoExecutor *executor, EvoPlanner *const *planners, guint count,
                             const atomic_bool *stop)
{
    Rationed *rationed = (Rationed *)executor;
    return evo_executor_run(rationed->real, planners, count, stop) && rationed->runs_left-- > 0;
}

static void test_abandoned_generation_changes_nothing(void)
{
    static const guint cases[][2] = {{0, 0}, {0, 1}, {5, 0}}; /* generations, then runs */
    g_autoptr(EvoProblem) problem = breeding_problem("nano");
    g_autoptr(EvoExecutor) executor = evo_thread_executor_new(&problem->rules, 1);
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(EvoSearch) search = breeding_advance(problem, NULL, cases[i][0], 1);
        g_autoptr(GBytes) before = evo_search_checkpoint(search);
        Rationed rationed = {{.run = run_rationed}, executor, cases[i][1]};
        g_assert_false(evo_search_step(search, &rationed.interface, NULL));
        g_autoptr(GBytes) after = evo_search_checkpoint(search);
        g_assert_true(g_bytes_equal(before, after));
    }
}

/* Matches that are cut by generations, checkpoints and threads go as unbroken ones do. */
static void test_pspace_course_ignores_threads_and_resuming(void)
{
    enum { GENERATIONS = 25 };
    g_autoptr(EvoProblem) problem = breeding_problem("nano");
    g_ptr_array_add(problem->hill, breeding_warrior(&problem->rules,
                                                    "ldp #0, 1\n jmz 2, #0\n mov 0, 1\n jmp 0\n"));
    breeding_assert_one_course(problem, GENERATIONS);
}

/* A melee's rounds are ten times as long as a duel's, and a P-space match has 500 of them. */
static void test_no_generation_runs_long(void)
{
    g_autoptr(EvoProblem) problem = breeding_problem("94m");
    problem->rules.max_cycles = 2000;
    g_ptr_array_add(problem->hill, breeding_warrior(&problem->rules, "ldp #0, 1\n jmp 0\n"));
    g_autoptr(EvoSearch) search = breeding_advance(problem, NULL, 1, 2);
    /* The effort is about 40 rounds, and the first champion plays at most one match. */
    g_assert_cmpuint(evo_search_figures(search)->rounds, <, 1000);
}

static void test_changed_hill_is_rescored(void)
{
    g_autoptr(EvoProblem) problem = breeding_problem("nano");
    g_autoptr(GBytes) checkpoint = breeding_checkpoint(problem, NULL, 10, 2);
    g_ptr_array_add(problem->hill, breeding_warrior(&problem->rules, "spl 0\n mov 0, 1\n"));
    g_autoptr(EvoSearch) search = breeding_advance(problem, checkpoint, 1, 2);
    const EvoChampion *champion = evo_search_champion(search);
    g_assert_cmpuint(champion->crowned, ==, 11);
    g_assert_cmpuint(champion->tallies->len, ==, 4);
    g_assert_cmpfloat_with_epsilon(champion->score.score,
                                   breeding_true_score(problem, breeding_champion(search)->warrior),
                                   1e-9);
}

static void test_added_seed_is_taken_in(void)
{
    g_autoptr(EvoProblem) problem = breeding_problem("nano");
    g_autoptr(GBytes) checkpoint = breeding_checkpoint(problem, NULL, 1, 2);
    g_autoptr(EvoSearch) long_run = breeding_advance(problem, NULL, 60, 2);
    MarsWarrior *seed = mars_warrior_copy(breeding_champion(long_run)->warrior);
    g_ptr_array_add(problem->seeds, seed);
    g_autoptr(EvoSearch) search = breeding_advance(problem, checkpoint, 8, 2);
    g_assert_cmpstr(breeding_champion(search)->credits[0], ==, "Unknown by Anonymous");
}

static void test_damaged_checkpoint_is_refused(void)
{
    g_autoptr(EvoProblem) problem = breeding_problem("nano");
    g_autoptr(GByteArray) bytes = g_bytes_unref_to_array(breeding_checkpoint(problem, NULL, 2, 1));
    for (guint i = 0; i < bytes->len; i += i < 50 ? 1 : 997) {
        bytes->data[i] ^= 0x40;
        g_autoptr(GBytes) damaged = g_bytes_new(bytes->data, bytes->len);
        g_autoptr(GError) error = NULL;
        g_assert_null(evo_search_new(problem, evo_strategy_for(problem), damaged, &error));
        g_assert_error(error, EVO_ERROR, EVO_ERROR_INPUT);
        bytes->data[i] ^= 0x40;
    }
}

/* A problem that uses blueprints, genes and the surrogate. */
static EvoProblem *design_problem(void)
{
    EvoProblem *problem = breeding_problem("tiny");
    problem->rules.max_cycles = 600;
    problem->parameters.step_rounds = 300;
    g_variant_unref(problem->blueprints);
    problem->blueprints = evo_blueprints_read(TRUE, NULL, NULL);
    return problem;
}

/* Each generation is abandoned once, at another of its runs, before it is played through. */
static void test_designs_take_one_course(void)
{
    enum { GENERATIONS = 12 };
    g_autoptr(EvoProblem) problem = design_problem();
    g_ptr_array_add(problem->seeds, mars_warrior_ref(problem->hill->pdata[0]));
    g_autoptr(GBytes) expected = breeding_checkpoint(problem, NULL, GENERATIONS, 1);
    g_autoptr(GBytes) pieced = breeding_checkpoint(problem, NULL, 0, 1);
    for (guint i = 0; i < GENERATIONS; i++) {
        g_autoptr(EvoExecutor) executor = evo_thread_executor_new(&problem->rules, 1 + i % 4);
        g_autoptr(EvoSearch) search =
            evo_search_new(problem, evo_strategy_for(problem), pieced, NULL);
        Rationed rationed = {{.run = run_rationed}, executor, i == 0 ? 1 : 0};
        g_assert_false(evo_search_step(search, &rationed.interface, NULL));
        g_assert_true(evo_search_step(search, executor, NULL));
        g_bytes_unref(pieced);
        pieced = evo_search_checkpoint(search);
    }
    g_assert_true(g_bytes_equal(expected, pieced));
}

/* Selection would put it above the truth. One run's error is a few points, so several are pooled.
 */
static void test_best_is_near_the_true_score(void)
{
    enum { RUNS = 6 };
    g_autoptr(EvoProblem) problem = design_problem();
    problem->parameters.effort = 300;
    double bias = 0;
    for (problem->seed = 0; problem->seed < RUNS; problem->seed++) {
        g_autoptr(EvoSearch) search = breeding_advance(problem, NULL, 12, 2);
        const EvoDesignStanding *best =
            &g_array_index(evo_search_designs(search), EvoDesignStanding, 0);
        const double error = best->score - breeding_true_score(problem, best->best->warrior);
        /* The figure is the score of the line that is best by a more cautious bound. */
        g_assert_cmpfloat(evo_search_figures(search)->best, <=, best->score);
        g_assert_cmpfloat(evo_search_figures(search)->best, >=,
                          best->score - 3 * best->standard_error);
        g_assert_cmpfloat(fabs(error), <, 4 * best->standard_error);
        g_assert_cmpuint(evo_search_elites(search)->len, >, 1);
        bias += error / best->standard_error / RUNS;
    }
    g_assert_cmpfloat(fabs(bias), <, 1.5);
}

/* On nano the judge plays every position, so nothing excuses a worse champion. */
static void test_no_mutant_is_crowned_over_a_better_seed(void)
{
    g_autoptr(EvoProblem) problem = breeding_problem("nano");
    problem->parameters.effort = 400;
    g_autoptr(EvoSearch) long_run = breeding_advance(problem, NULL, 60, 2);
    g_ptr_array_add(problem->seeds, mars_warrior_ref(breeding_champion(long_run)->warrior));
    const double seed_score = breeding_true_score(problem, problem->seeds->pdata[0]);
    g_autoptr(EvoExecutor) executor = evo_thread_executor_new(&problem->rules, 1);
    /* So little work that the lines' estimates are mostly luck. */
    problem->parameters.effort = 5;
    for (guint i = 0; i < 12; i++) {
        if (i == 6) {
            g_variant_unref(problem->blueprints);
            problem->blueprints = evo_blueprints_read(TRUE, NULL, NULL);
        }
        problem->seed = i;
        g_autoptr(EvoSearch) search =
            evo_search_new(problem, evo_strategy_for(problem), NULL, NULL);
        for (guint generation = 0; generation < 15; generation++) {
            g_assert_true(evo_search_step(search, executor, NULL));
            g_assert_cmpfloat(evo_search_champion(search)->score.score, >, seed_score - 1e-9);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/search/improves", test_champion_improves_with_an_exact_score);
    g_test_add_func("/search/sampled-score", test_sampled_score_is_not_inflated);
    g_test_add_func("/search/repeats", test_course_ignores_threads_and_resuming);
    g_test_add_func("/search/many-threads", test_many_threads_get_jobs_and_change_nothing);
    g_test_add_func("/search/holdout", test_holdout_steers_nothing);
    g_test_add_func("/search/abandoned", test_abandoned_generation_changes_nothing);
    g_test_add_func("/search/changed-hill", test_changed_hill_is_rescored);
    g_test_add_func("/search/added-seed", test_added_seed_is_taken_in);
    g_test_add_func("/search/damaged-checkpoint", test_damaged_checkpoint_is_refused);
    g_test_add_func("/search/pspace-repeats", test_pspace_course_ignores_threads_and_resuming);
    g_test_add_func("/search/no-long-generation", test_no_generation_runs_long);
    g_test_add_func("/search/designs-repeat", test_designs_take_one_course);
    g_test_add_func("/search/best-is-true", test_best_is_near_the_true_score);
    g_test_add_func("/search/seed-keeps-its-crown", test_no_mutant_is_crowned_over_a_better_seed);
    return g_test_run();
}
