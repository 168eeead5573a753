/* The families strategy and its parts. */
#include "evolver/search/families/pairing.h"
#include "evolver/search/families/shares.h"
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
    return problem;
}

static void test_course_ignores_threads_and_resuming(void)
{
    g_autoptr(EvoProblem) problem = designing_problem();
    g_ptr_array_add(problem->seeds, breeding_warrior(&problem->rules, "mov 2, <-1\n jmp -1\n"));
    g_ptr_array_add(problem->hill, breeding_warrior(&problem->rules,
                                                    "ldp #0, 1\n jmz 2, #0\n mov 0, 1\n jmp 0\n"));
    breeding_assert_one_course(problem, 12);
}

static void test_designs_gain_and_a_changed_hill_is_rescored(void)
{
    g_autoptr(EvoProblem) problem = designing_problem();
    g_autoptr(EvoSearch) first = breeding_advance(problem, NULL, 1, 2);
    g_autoptr(EvoSearch) later = breeding_advance(problem, NULL, 25, 2);
    g_assert_nonnull(breeding_champion(later)->recipe);
    g_assert_cmpfloat(breeding_true_score(problem, breeding_champion(later)->warrior), >,
                      breeding_true_score(problem, breeding_champion(first)->warrior) + 10);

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

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/families/course", test_course_ignores_threads_and_resuming);
    g_test_add_func("/families/gain", test_designs_gain_and_a_changed_hill_is_rescored);
    g_test_add_func("/families/model", test_model_finds_the_traits_that_matter);
    g_test_add_func("/families/pairing", test_pairing_takes_out_shared_luck);
    g_test_add_func("/families/shares", test_a_trailing_pool_gets_work_while_it_might_lead);
    g_test_add_func("/families/proof", test_lucky_children_leave_a_proven_member_its_place);
    g_test_add_func("/families/giving-up", test_only_a_hopeless_young_pool_is_given_up);
    return g_test_run();
}
