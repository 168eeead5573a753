/* The families strategy and its parts. */
#include <math.h>

#include "evolver/evaluation/objectives.h"
#include "evolver/exec/thread-executor.h"
#include "evolver/search/families/maturity.h"
#include "evolver/search/families/members.h"
#include "evolver/search/families/pairing.h"
#include "evolver/search/families/shares.h"
#include "evolver/search/halving/work.h"
#include "tests/support/breeding.h"

/* Tiny's core with few cycles, and the built-in blueprints with all their numbers drawn. */
static EvoProblem *designing_problem(void)
{
    EvoProblem *problem = breeding_problem("tiny");
    problem->rules.max_cycles = 600;
    problem->strategy = g_strdup("families");
    g_variant_unref(problem->blueprints);
    problem->blueprints = evo_blueprints_read(TRUE, NULL, NULL);
    EvoParameters *parameters = &problem->parameters;
    parameters->from_scratch = FALSE;
    parameters->untuned = TRUE;
    parameters->population = 24;
    parameters->effort = 40;
    parameters->nursery_rounds = 200;
    parameters->nursery_candidates = 2;
    parameters->pools = 5;
    parameters->pool_size = 3;
    parameters->pool_founders = parameters->library_founders = 3;
    parameters->youth = parameters->tuned_youth = 6;
    parameters->trial_children = 4;
    parameters->entry_bouts = 40;
    parameters->exact_cycles = 0;
    parameters->maturity = 40;
    parameters->siblings = 8;
    parameters->candidates = 2;
    parameters->selection_bouts = 12;
    parameters->confirmation_bouts = 60;
    parameters->most_confirmation_bouts = 240;
    return problem;
}

static void test_course_ignores_threads_and_resuming(void)
{
    g_autoptr(EvoProblem) problem = designing_problem();
    g_ptr_array_add(problem->seeds, breeding_warrior(&problem->rules, "mov 2, <-1\n jmp -1\n"));
    g_ptr_array_add(problem->hill, breeding_warrior(&problem->rules,
                                                    "ldp #0, 1\n jmz 2, #0\n mov 0, 1\n jmp 0\n"));
    problem->parameters.maturity = 6;
    breeding_assert_one_course(problem, 12);
}

/* One run may begin with a lucky design, so the gain is that of several. */
static void test_designs_gain(void)
{
    enum { RUNS = 6 };
    double gain = 0;
    for (guint run = 0; run < RUNS; run++) {
        g_autoptr(EvoProblem) problem = designing_problem();
        problem->seed = 1 + run;
        g_autoptr(EvoSearch) first = breeding_advance(problem, NULL, 1, 2);
        g_autoptr(EvoSearch) later = breeding_advance(problem, NULL, 25, 2);
        g_assert_nonnull(breeding_champion(later)->recipe);
        gain += breeding_true_score(problem, breeding_champion(later)->warrior) -
                breeding_true_score(problem, breeding_champion(first)->warrior);
    }
    g_assert_cmpfloat(gain / RUNS, >, 10);
}

static void test_a_changed_hill_is_rescored(void)
{
    g_autoptr(EvoProblem) problem = designing_problem();
    problem->parameters.maturity = 6;
    g_autoptr(EvoSearch) later = breeding_advance(problem, NULL, 12, 2);
    g_autoptr(GBytes) checkpoint = evo_search_checkpoint(later);
    g_ptr_array_set_size(problem->hill, 1);
    g_autoptr(EvoSearch) resumed = breeding_advance(problem, checkpoint, 4, 2);
    const EvoScore stated = evo_search_champion(resumed)->score;
    g_assert_cmpfloat_with_epsilon(
        stated.score, breeding_true_score(problem, breeding_champion(resumed)->warrior),
        stated.margin + 1e-9);
}

static EvoBehaviour draw_behaviour(EvoRng *rng)
{
    EvoBehaviour behaviour;
    for (guint i = 0; i < EVO_BEHAVIOUR_SIZE; i++) {
        behaviour.traits[i] = (float)(1 + evo_rng_unit(rng));
    }
    return behaviour;
}

static double score_of(const EvoBehaviour *behaviour)
{
    return 120 + 30.0 * behaviour->traits[3] - 20.0 * behaviour->traits[17];
}

static void test_model_finds_the_traits_that_matter(void)
{
    const EvoParameters *parameters = &evo_default_parameters;
    EvoRng rng = evo_rng_new(1, 0);
    EvoModelData data = {0};
    EvoModel model = evo_model_fit(&data, parameters);
    for (guint i = 0; i < 600; i++) {
        const EvoBehaviour behaviour = draw_behaviour(&rng);
        const double noise = 20 * (evo_rng_unit(&rng) - 0.5);
        evo_model_learn(&data, &model, parameters, &behaviour, score_of(&behaviour) + noise, 33);
        model = i % 100 == 99 ? evo_model_fit(&data, parameters) : model;
    }
    for (guint i = 0; i < 20; i++) {
        const EvoBehaviour behaviour = draw_behaviour(&rng);
        g_assert_cmpfloat_with_epsilon(evo_model_predict(&model, &behaviour), score_of(&behaviour),
                                       5);
    }
    g_assert_cmpfloat(evo_model_predict(&model, &(EvoBehaviour){0}), ==, 0);
}

static EvoBelief *belief_with_mean(double mean)
{
    g_autoptr(MarsWarrior) warrior = mars_warrior_new(&MARS_EMPTY_CELL, 1, 0);
    g_autoptr(EvoIndividual) individual = evo_individual_new(warrior);
    EvoBelief *belief =
        evo_belief_new(evo_ancestry_extend(NULL, individual), &(EvoBehaviour){0}, NULL);
    belief->mean = mean;
    return belief;
}

/* The parent had 150 in these bouts, but is known to be worth 120. The child wins one more of 100.
 */
static void test_pairing_takes_out_shared_luck(void)
{
    g_autoptr(EvoBelief) parent = belief_with_mean(120);
    g_autoptr(EvoBelief) child = belief_with_mean(0);
    for (guint i = 0; i < 100; i++) {
        const float scores[] = {i % 2 == 1 ? 300 : 0, i % 2 == 1 || i == 0 ? 300 : 0};
        g_array_append_val(parent->first_scores, scores[0]);
        g_array_append_val(child->first_scores, scores[1]);
    }
    child->bouts = child->series_bouts = 100;
    const EvoPairedScore paired = evo_paired_score(&evo_default_parameters, child, parent);
    g_assert_cmpfloat_with_epsilon(paired.score, 123, 1);
    g_assert_cmpfloat(paired.variance, <, evo_bouts_variance(&evo_default_parameters, 100) / 5);
    g_assert_false(paired.is_neutral);
    g_assert_true(evo_paired_score(&evo_default_parameters, child, child).is_neutral);
}

static void add_pool(GPtrArray *pools, EvoSource source, double score, uint64_t children)
{
    EvoFamilyPool *pool = evo_family_pool_new(source, "family");
    pool->children = children;
    pool->turns = children;
    g_ptr_array_add(pool->members, belief_with_mean(score));
    g_ptr_array_add(pools, pool);
}

static void test_a_trailing_pool_gets_work_while_it_might_lead(void)
{
    g_autoptr(GPtrArray) pools =
        g_ptr_array_new_with_free_func((GDestroyNotify)evo_family_pool_free);
    add_pool(pools, EVO_SOURCE_BODY, 140, 10000);
    add_pool(pools, EVO_SOURCE_BODY, 135, 200);
    add_pool(pools, EVO_SOURCE_BODY, 100, 200);
    add_pool(pools, EVO_SOURCE_SEED, 90, 200);
    EvoWorkShares shares = {.children = 10000};
    double planned[4] = {0};
    for (guint i = 0; i < 1000; i++) {
        planned[evo_shares_take(&shares, &evo_default_parameters, pools, planned)] += 20;
    }
    g_assert_cmpfloat(planned[0], >, planned[1]);
    g_assert_cmpfloat(planned[1], >, 1000);
    g_assert_cmpfloat(planned[2], ==, 0);
    g_assert_cmpfloat(planned[3], ==, 10000);
}

/* The seed has had so much work that little more can be hoped of it. */
static void test_crosses_take_over_the_share_of_a_spent_seed(void)
{
    g_autoptr(GPtrArray) pools =
        g_ptr_array_new_with_free_func((GDestroyNotify)evo_family_pool_free);
    add_pool(pools, EVO_SOURCE_SEED, 148, 1000000);
    add_pool(pools, EVO_SOURCE_CROSS, 146, 200);
    add_pool(pools, EVO_SOURCE_BODY, 170, 200);
    EvoWorkShares shares = {.children = 10000};
    double planned[3] = {0};
    for (guint i = 0; i < 100; i++) {
        planned[evo_shares_take(&shares, &evo_default_parameters, pools, planned)] += 20;
    }
    g_assert_cmpfloat(planned[0], ==, 0);
    g_assert_cmpfloat(planned[1], ==, 1000);
    g_assert_cmpfloat(planned[2], ==, 1000);
}

/* Eight children look better than a member of long standing, after a few rounds each. */
static void test_lucky_children_leave_a_proven_member_its_place(void)
{
    EvoParameters parameters = evo_default_parameters;
    parameters.pool_size = 4;
    g_autoptr(GPtrArray) pools =
        g_ptr_array_new_with_free_func((GDestroyNotify)evo_family_pool_free);
    add_pool(pools, EVO_SOURCE_BODY, 140, 1000);
    EvoFamilyPool *pool = pools->pdata[0];
    for (guint i = 1; i <= 8; i++) {
        EvoBelief *child = belief_with_mean(140 + i);
        child->variance = 100;
        g_ptr_array_add(pool->members, child);
    }
    evo_family_pool_settle(pool, &parameters);
    static const double means[] = {140, 148, 147, 146};
    g_assert_cmpuint(pool->members->len, ==, G_N_ELEMENTS(means));
    for (guint i = 0; i < G_N_ELEMENTS(means); i++) {
        g_assert_cmpfloat(((const EvoBelief *)pool->members->pdata[i])->mean, ==, means[i]);
    }
}

static void test_only_a_hopeless_young_pool_is_given_up(void)
{
    static const struct {
        double score;
        uint64_t children;
        EvoSource source;
        gboolean is_given_up;
    } cases[] = {
        {150, 5000, EVO_SOURCE_BODY, FALSE}, {115, 100, EVO_SOURCE_BODY, FALSE},
        {90, 100, EVO_SOURCE_BODY, TRUE},    {90, 20, EVO_SOURCE_BODY, FALSE},
        {90, 100, EVO_SOURCE_SEED, FALSE},
    };
    g_autoptr(GPtrArray) pools =
        g_ptr_array_new_with_free_func((GDestroyNotify)evo_family_pool_free);
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        add_pool(pools, cases[i].source, cases[i].score, cases[i].children);
        ((EvoFamilyPool *)pools->pdata[i])->youth = evo_default_parameters.youth;
    }
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_assert_cmpint(evo_shares_give_up(&evo_default_parameters, pools, pools->pdata[i]), ==,
                        cases[i].is_given_up);
    }
}

/* Its ancestry has two steps. */
static void add_member(EvoFamilyPool *pool, const EvoProblem *problem, const char *source,
                       double mean)
{
    g_autoptr(MarsWarrior) warrior = breeding_warrior(&problem->rules, source);
    g_autoptr(EvoIndividual) individual = evo_individual_new(warrior);
    g_autoptr(EvoBelief) parent = belief_with_mean(0);
    EvoBelief *member =
        evo_belief_new(evo_ancestry_extend(parent->ancestry, individual), &(EvoBehaviour){0}, NULL);
    member->mean = mean;
    g_ptr_array_add(pool->members, member);
}

static void play_first_race(EvoHalvingIsland *island, const EvoSearchContext *context, EvoRng *rng)
{
    enum { TURNS = 1000 };
    g_autoptr(EvoExecutor) executor = evo_thread_executor_new(&context->problem->rules, 1);
    while (island->ancestry == NULL) {
        g_autoptr(GPtrArray) planners = g_ptr_array_new();
        EvoIslandWork *work =
            evo_island_work_new(context, island, TURNS, evo_individual_array_new(), NULL, rng);
        evo_island_work_plan(work, planners);
        g_assert_true(
            planners->len == 0 ||
            evo_executor_run(executor, (EvoPlanner *const *)planners->pdata, planners->len, NULL));
        evo_island_work_free(work);
    }
}

/* A warrior that does nothing has been lucky so far, and a core clear unlucky. */
static void test_a_mature_pool_keeps_the_winner_of_a_new_race(void)
{
    g_autoptr(EvoProblem) problem = designing_problem();
    g_autoptr(EvoObjective) objective = evo_objective_new(&problem->rules, problem->hill, NULL, 0);
    const EvoSearchContext context = {.problem = problem, .objective = objective};
    EvoRng rng = evo_rng_new(1, 0);
    g_autoptr(GPtrArray) pools =
        g_ptr_array_new_with_free_func((GDestroyNotify)evo_family_pool_free);
    EvoFamilyPool *pool = evo_family_pool_new(EVO_SOURCE_BODY, "family");
    g_ptr_array_add(pools, pool);
    add_member(pool, problem, "jmp 0\n", 200);
    add_member(pool, problem, "spl #0, <40\n mov 2, <-1\n jmp -1\n", 100);
    const MarsWarrior *clear = evo_belief_individual(pool->members->pdata[1])->warrior;
    const double true_score = breeding_true_score(problem, clear);
    g_autoptr(MarsWarrior) expected = mars_warrior_copy(clear);
    pool->children = pool->turns = problem->parameters.maturity - 1;
    evo_pool_mature_if_due(pool, &context, &rng);
    g_assert_null(pool->island);

    pool->children++;
    evo_pool_mature_if_due(pool, &context, &rng);
    g_assert_true(evo_pool_holds_contests(pool));
    play_first_race(pool->island, &context, &rng);
    evo_pool_follow_island(pool, problem, 1);
    g_assert_cmpuint(pool->members->len, ==, 1);
    const EvoBelief *winner = evo_family_pool_leader(pool);
    g_assert_true(mars_warrior_same_code(evo_belief_individual(winner)->warrior, expected));
    g_assert_cmpuint(winner->ancestry->len, ==, 2);
    g_assert_cmpfloat_with_epsilon(winner->mean, true_score, 3 * sqrt(winner->variance));

    evo_family_pool_forget_scores(pool, &context);
    g_assert_false(evo_pool_holds_contests(pool));
}

static void add_refined_pool(GPtrArray *pools, const EvoSearchContext *context, EvoSource kind,
                             double score, double cautious_score)
{
    enum { BOUTS = 25000 };
    EvoFamilyPool *pool = evo_family_pool_new(kind, "family");
    g_ptr_array_add(pools, pool);
    add_member(pool, context->problem, "jmp 0\n", score);
    EvoBelief *member = pool->members->pdata[0];
    member->bouts = BOUTS;
    member->total = score * BOUTS;
    pool->island = evo_halving_island_new(context, evo_family_pool_origin(pool));
    pool->island->ancestry = g_ptr_array_ref(member->ancestry);
    pool->island->cautious_score = cautious_score;
    pool->island->cautious_evidence = BOUTS;
}

static void test_crowning_ignores_lucky_leads_and_prefers_a_cross(void)
{
    static const struct {
        double score;
        double cautious_score;
        gboolean is_crowned;
    } crosses[] = {{172, 165, FALSE}, {168.5, 168.5, FALSE}, {169.5, 169.5, TRUE}};
    g_autoptr(EvoProblem) problem = designing_problem();
    g_autoptr(EvoObjective) objective = evo_objective_new(&problem->rules, problem->hill, NULL, 0);
    const EvoSearchContext context = {.problem = problem, .objective = objective};
    for (guint i = 0; i < G_N_ELEMENTS(crosses); i++) {
        g_autoptr(GPtrArray) pools =
            g_ptr_array_new_with_free_func((GDestroyNotify)evo_family_pool_free);
        add_refined_pool(pools, &context, EVO_SOURCE_SEED, 170, 170);
        add_refined_pool(pools, &context, EVO_SOURCE_CROSS, crosses[i].score,
                         crosses[i].cautious_score);
        g_autoptr(GArray) members = g_array_new(FALSE, FALSE, sizeof(EvoMember));
        evo_report_members(&context, pools, members);
        const EvoFamilyPool *winner = pools->pdata[crosses[i].is_crowned];
        g_assert_true(g_array_index(members, EvoMember, 0).is_chosen);
        g_assert_true(g_array_index(members, EvoMember, 0).ancestry == winner->island->ancestry);
    }
}

/* The best pool has had so much work that all the others would get the next piece before it. */
static void test_culling_keeps_the_pools_with_the_best_scores(void)
{
    g_autoptr(EvoProblem) problem = designing_problem();
    problem->parameters.pools = 1;
    const EvoSearchContext context = {.problem = problem};
    g_autoptr(GPtrArray) pools =
        g_ptr_array_new_with_free_func((GDestroyNotify)evo_family_pool_free);
    add_pool(pools, EVO_SOURCE_HYBRID, 151, 500);
    add_pool(pools, EVO_SOURCE_HYBRID, 150, 100000);
    add_pool(pools, EVO_SOURCE_HYBRID, 148, 500);
    add_pool(pools, EVO_SOURCE_HYBRID, 149, 500);
    evo_shares_cull(&context, pools);
    g_assert_cmpuint(pools->len, ==, 2);
    g_assert_cmpfloat(evo_family_pool_score(pools->pdata[0]), ==, 151);
    g_assert_cmpfloat(evo_family_pool_score(pools->pdata[1]), ==, 150);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/families/course", test_course_ignores_threads_and_resuming);
    g_test_add_func("/families/gain", test_designs_gain);
    g_test_add_func("/families/new-hill", test_a_changed_hill_is_rescored);
    g_test_add_func("/families/model", test_model_finds_the_traits_that_matter);
    g_test_add_func("/families/pairing", test_pairing_takes_out_shared_luck);
    g_test_add_func("/families/shares", test_a_trailing_pool_gets_work_while_it_might_lead);
    g_test_add_func("/families/cross-share", test_crosses_take_over_the_share_of_a_spent_seed);
    g_test_add_func("/families/proof", test_lucky_children_leave_a_proven_member_its_place);
    g_test_add_func("/families/giving-up", test_only_a_hopeless_young_pool_is_given_up);
    g_test_add_func("/families/maturity", test_a_mature_pool_keeps_the_winner_of_a_new_race);
    g_test_add_func("/families/crowning", test_crowning_ignores_lucky_leads_and_prefers_a_cross);
    g_test_add_func("/families/culling", test_culling_keeps_the_pools_with_the_best_scores);
    return g_test_run();
}
