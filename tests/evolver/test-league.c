/* The opponents that a run adds for itself, and what a change of opponents may cost. */
#include "evolver/exec/thread-executor.h"
#include "evolver/search/search-internals.h"
#include "tests/support/breeding.h"

static EvoProblem *league_problem(void)
{
    EvoProblem *problem = breeding_problem("nano");
    problem->has_built_in_hill = TRUE;
    g_assert_true(mars_bans_add(&problem->rules.bans, "div", NULL));
    problem->parameters.rivals = 8;
    return problem;
}

static void clear_member(gpointer member)
{
    g_ptr_array_unref(((EvoMember *)member)->ancestry);
}

static GArray *members_of(const MarsRules *rules, const char *const *sources)
{
    GArray *members = g_array_new(FALSE, FALSE, sizeof(EvoMember));
    g_array_set_clear_func(members, clear_member);
    for (; *sources != NULL; sources++) {
        g_autoptr(MarsWarrior) warrior = breeding_warrior(rules, *sources);
        g_autoptr(EvoIndividual) individual = evo_individual_new(warrior);
        const EvoMember member = {.ancestry = evo_ancestry_extend(NULL, individual)};
        g_array_append_val(members, member);
    }
    return members;
}

static const MarsWarrior *warrior_of(const GArray *members, guint index)
{
    return evo_ancestry_heir(g_array_index(members, EvoMember, index).ancestry)->warrior;
}

static void test_different_warriors_join_and_replace_their_near_copies(void)
{
    static const char clear[] = "spl #0, 0\n mov 3, <-1\n mov 2, <-2\n jmp -2\n dat 0, 0\n";
    static const char variant[] = "spl #0, 0\n mov 3, <-1\n mov 2, <-2\n jmp -2\n dat 0, 1\n";
    g_autoptr(EvoProblem) problem = league_problem();
    g_autoptr(GArray) first =
        members_of(&problem->rules, (const char *[]){clear, variant, "mov 0, 1\n", NULL});
    g_autoptr(GArray) second = members_of(&problem->rules, (const char *[]){variant, NULL});
    EvoLeague *league = evo_league_new(problem);
    g_assert_cmpuint(evo_league_admit(league, first, 15), ==, 0);
    g_assert_cmpuint(evo_league_admit(league, first, 16), ==, 2);
    g_assert_true(league->rivals->pdata[0] == warrior_of(first, 0));
    g_assert_cmpuint(league->objective->size, ==, problem->hill->len + 2);
    g_assert_cmpuint(league->hill->size, ==, problem->hill->len);

    g_assert_cmpuint(evo_league_admit(league, second, 32), ==, 1);
    g_assert_cmpuint(league->rivals->len, ==, 2);
    g_assert_true(league->rivals->pdata[0] == warrior_of(second, 0));
    g_assert_true(league->rivals->pdata[1] == warrior_of(first, 2));
    evo_league_free(league);
}

static void test_course_ignores_threads_and_resuming(void)
{
    enum { GENERATIONS = 20 };
    g_autoptr(EvoProblem) problem = league_problem();
    g_autoptr(EvoSearch) unbroken = breeding_advance(problem, NULL, GENERATIONS, 1);
    g_assert_cmpuint(evo_search_rivals(unbroken), >, 1);
    g_assert_cmpuint(evo_search_rivals(unbroken), <=, problem->parameters.rivals);
    breeding_assert_one_course(problem, GENERATIONS);
}

static void test_stated_score_leaves_rivals_out(void)
{
    g_autoptr(EvoProblem) problem = league_problem();
    problem->parameters.effort = 400;
    problem->parameters.judge_share = 0.5;
    g_autoptr(EvoSearch) search = breeding_advance(problem, NULL, 20, 2);
    const EvoChampion *champion = evo_search_champion(search);
    g_assert_cmpuint(champion->crowned, >, 4);
    g_assert_cmpuint(champion->tallies->len, ==, problem->hill->len);
    g_assert_cmpfloat_with_epsilon(champion->score.score,
                                   breeding_true_score(problem, breeding_champion(search)->warrior),
                                   1e-9);
}

static void test_a_given_hill_ends_the_league(void)
{
    g_autoptr(EvoProblem) problem = league_problem();
    g_autoptr(GBytes) checkpoint = breeding_checkpoint(problem, NULL, 5, 2);
    problem->has_built_in_hill = FALSE;
    g_autoptr(EvoSearch) search = breeding_advance(problem, checkpoint, 5, 2);
    g_assert_cmpuint(evo_search_rivals(search), ==, 0);
    problem->parameters.coevolve = TRUE;
    g_autoptr(EvoSearch) coevolving = breeding_advance(problem, checkpoint, 0, 2);
    g_assert_cmpuint(evo_search_rivals(coevolving), >, 0);
}

/* The hill of the problem, with the rivals that the search has added. */
static EvoProblem *present_opponents(const EvoProblem *problem, const EvoSearch *search)
{
    EvoProblem *present = evo_problem_new(&problem->rules);
    evo_warriors_extend(present->hill, problem->hill);
    evo_warriors_extend(present->hill, search->league->rivals);
    return present;
}

/* `search` has just changed its opponents. On those, its next few generations keep a champion and a
 * line that are about as good as the champion was. */
static void assert_best_is_kept(const EvoProblem *problem, EvoSearch *search)
{
    static const double CLEARLY_WORSE = 15;
    g_autoptr(EvoProblem) present = present_opponents(problem, search);
    g_autoptr(EvoExecutor) executor = evo_thread_executor_new(&problem->rules, 2);
    const double before = breeding_true_score(present, breeding_champion(search)->warrior);
    double best_line = 0;
    for (guint i = 0; i < 6; i++) {
        g_assert_true(evo_search_step(search, executor, NULL));
        g_assert_cmpfloat(breeding_true_score(present, breeding_champion(search)->warrior), >,
                          before - 1e-9);
    }
    for (guint i = 0; i < evo_search_designs(search)->len; i++) {
        const EvoDesignStanding *line =
            &g_array_index(evo_search_designs(search), EvoDesignStanding, i);
        const double score = breeding_true_score(present, line->best->warrior);
        /* No estimate is left from the earlier opponents. */
        g_assert_cmpfloat_with_epsilon(line->score, score, 5 * line->standard_error + 1);
        best_line = MAX(best_line, score);
    }
    g_assert_cmpfloat(best_line, >, before - CLEARLY_WORSE);
}

static void test_no_change_of_opponents_costs_the_best_warrior(void)
{
    enum { NEW_HILL, BAN, COEVOLVE, CHANGES };
    for (guint i = 0; i < 2 * CHANGES; i++) {
        const guint change = i % CHANGES;
        g_autoptr(EvoProblem) problem = change == BAN ? league_problem() : breeding_problem("nano");
        problem->seed = i;
        problem->parameters.coevolve = change == COEVOLVE;
        g_autoptr(GBytes) checkpoint = breeding_checkpoint(problem, NULL, 32, 2);
        if (change == NEW_HILL) {
            g_ptr_array_add(problem->hill, breeding_warrior(&problem->rules, "spl 0\n mov 0, 1\n"));
        }
        g_autoptr(EvoSearch) search = breeding_advance(problem, checkpoint, 0, 2);
        g_assert_cmpint(evo_search_rivals(search) > 0, ==, change != NEW_HILL);
        assert_best_is_kept(problem, search);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/league/newcomers",
                    test_different_warriors_join_and_replace_their_near_copies);
    g_test_add_func("/league/repeats", test_course_ignores_threads_and_resuming);
    g_test_add_func("/league/stated-score", test_stated_score_leaves_rivals_out);
    g_test_add_func("/league/given-hill", test_a_given_hill_ends_the_league);
    g_test_add_func("/league/keeps-the-best", test_no_change_of_opponents_costs_the_best_warrior);
    return g_test_run();
}
