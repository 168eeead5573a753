/* The opponents that a run adds for itself. */
#include "evolver/evaluation/objectives.h"
#include "evolver/exec/thread-executor.h"
#include "evolver/search/league.h"
#include "tests/support/breeding.h"

static const char sitter[] = "jmp 0\n";

static EvoMember member_of(const MarsRules *rules, const char *text, uint32_t niche)
{
    g_autoptr(MarsWarrior) warrior = breeding_warrior(rules, text);
    g_autoptr(EvoIndividual) individual = evo_individual_new(warrior);
    return (EvoMember){
        .ancestry = evo_ancestry_extend(NULL, individual), .is_scored = TRUE, .niche = niche};
}

static void clear_member(gpointer member)
{
    g_ptr_array_unref(((EvoMember *)member)->ancestry);
}

static const MarsWarrior *warrior_of(const GArray *members, guint index)
{
    return evo_ancestry_heir(g_array_index(members, EvoMember, index).ancestry)->warrior;
}

/* Two clears kill the sitting champion, a splitter ties with it, and a DAT loses. The
 * second clear is a variant of the first, in a niche of its own. */
static void test_exploiters_of_different_designs_join(void)
{
    static const struct {
        const char *text;
        uint32_t niche;
    } warriors[] = {{sitter, 0},
                    {"dat 0, 1\n", 1},
                    {"spl 0, 1\n", 2},
                    {"mov 2, <-1\n jmp -1\n dat 0, 0\n", 3},
                    {"mov 2, <-2\n jmp -1\n dat 0, 0\n", 4}};
    g_autoptr(EvoProblem) problem = breeding_problem("nano");
    problem->has_built_in_hill = TRUE;
    problem->parameters.exploiters = 2;
    g_autoptr(GArray) members = g_array_new(FALSE, FALSE, sizeof(EvoMember));
    g_array_set_clear_func(members, clear_member);
    for (guint i = 0; i < G_N_ELEMENTS(warriors); i++) {
        const EvoMember member = member_of(&problem->rules, warriors[i].text, warriors[i].niche);
        g_array_append_val(members, member);
    }
    g_autoptr(GPtrArray) elites = evo_elites_new();
    EvoSearchContext context = {.elites = elites,
                                .generation = problem->parameters.first_season - 1,
                                .champion = g_array_index(members, EvoMember, 0).ancestry};
    g_autoptr(EvoExecutor) executor = evo_thread_executor_new(&problem->rules, 1);
    g_autoptr(GPtrArray) planners = g_ptr_array_new();
    EvoRng rng = evo_rng_new(1, 1);
    EvoLeague *league = evo_league_new(problem);
    evo_league_plan(league, &context, members, &rng, planners);
    g_assert_cmpuint(evo_league_admit(league, context.generation), ==, 0);
    context.generation++;

    evo_league_plan(league, &context, members, &rng, planners);
    evo_executor_run(executor, (EvoPlanner *const *)planners->pdata, planners->len, NULL);
    g_assert_cmpuint(evo_league_admit(league, context.generation), ==, 3);
    g_assert_cmpuint(league->rivals->len, ==, 3);
    g_assert_true(league->rivals->pdata[0] == warrior_of(members, 0));
    g_assert_true(league->rivals->pdata[1] == warrior_of(members, 3) ||
                  league->rivals->pdata[1] == warrior_of(members, 4));
    g_assert_true(league->rivals->pdata[2] == warrior_of(members, 2));
    g_assert_cmpuint(league->objective->size, ==, problem->hill->len + 3);
    g_assert_cmpuint(league->hill->size, ==, problem->hill->len);

    /* The other clear is new in the next season, and takes the place of its variant. */
    const MarsWarrior *waiting =
        warrior_of(members, league->rivals->pdata[1] == warrior_of(members, 3) ? 4 : 3);
    context.generation = league->season_end;
    g_ptr_array_set_size(planners, 0);
    evo_league_plan(league, &context, members, &rng, planners);
    evo_executor_run(executor, (EvoPlanner *const *)planners->pdata, planners->len, NULL);
    g_assert_cmpuint(evo_league_admit(league, context.generation), ==, 2);
    g_assert_true(league->rivals->pdata[0] == waiting);
    g_assert_cmpuint(league->rivals->len, ==, 4);
    evo_league_free(league);
}

static EvoProblem *league_problem(const char *strategy)
{
    EvoProblem *problem = breeding_problem("nano");
    problem->has_built_in_hill = TRUE;
    problem->strategy = g_strdup(strategy);
    problem->parameters.rivals = 8;
    problem->parameters.siblings = problem->parameters.founders = 8;
    problem->parameters.candidates = problem->parameters.nursery_candidates = 2;
    return problem;
}

static void test_course_ignores_threads_and_resuming(gconstpointer strategy)
{
    enum { GENERATIONS = 14 };
    g_autoptr(EvoProblem) problem = league_problem(strategy);
    g_autoptr(EvoSearch) unbroken = breeding_advance(problem, NULL, GENERATIONS, 1);
    g_assert_cmpuint(evo_search_rivals(unbroken), >, 1);
    g_assert_cmpuint(evo_search_rivals(unbroken), <=, problem->parameters.rivals);
    g_autoptr(GBytes) expected = evo_search_checkpoint(unbroken);
    g_autoptr(GBytes) pieced = breeding_checkpoint(problem, NULL, 0, 1);
    for (guint i = 0; i < GENERATIONS; i++) {
        g_autoptr(GBytes) before = pieced;
        pieced = breeding_checkpoint(problem, before, 1, 1 + i % 3);
    }
    g_assert_true(g_bytes_equal(expected, pieced));
}

static void test_stated_score_leaves_rivals_out(void)
{
    g_autoptr(EvoProblem) problem = league_problem("annealing");
    problem->parameters.effort = 400;
    problem->parameters.judge_share = 0.5;
    g_autoptr(EvoSearch) search = breeding_advance(problem, NULL, 20, 2);
    const EvoChampion *champion = evo_search_champion(search);
    g_assert_cmpuint(champion->crowned, >, problem->parameters.first_season);
    g_assert_cmpuint(champion->tallies->len, ==, problem->hill->len);
    g_assert_cmpfloat_with_epsilon(champion->score.score,
                                   breeding_true_score(problem, breeding_champion(search)->warrior),
                                   1e-9);
}

static void test_a_given_hill_ends_the_league(void)
{
    g_autoptr(EvoProblem) problem = league_problem("annealing");
    g_autoptr(GBytes) checkpoint = breeding_checkpoint(problem, NULL, 5, 2);
    problem->has_built_in_hill = FALSE;
    g_autoptr(EvoSearch) search = breeding_advance(problem, checkpoint, 5, 2);
    g_assert_cmpuint(evo_search_rivals(search), ==, 0);
    problem->parameters.coevolve = TRUE;
    g_autoptr(EvoSearch) coevolving = breeding_advance(problem, checkpoint, 0, 2);
    g_assert_cmpuint(evo_search_rivals(coevolving), >, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/league/exploiters", test_exploiters_of_different_designs_join);
    g_test_add_data_func("/league/repeats/annealing", "annealing",
                         test_course_ignores_threads_and_resuming);
    g_test_add_data_func("/league/repeats/families", "families",
                         test_course_ignores_threads_and_resuming);
    g_test_add_data_func("/league/repeats/halving", "halving",
                         test_course_ignores_threads_and_resuming);
    g_test_add_func("/league/stated-score", test_stated_score_leaves_rivals_out);
    g_test_add_func("/league/given-hill", test_a_given_hill_ends_the_league);
    return g_test_run();
}
