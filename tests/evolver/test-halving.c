/* The halving strategy, its parts, and the screen of seeds. */
#include <math.h>

#include "evolver/evaluation/halving.h"
#include "evolver/evaluation/objectives.h"
#include "evolver/exec/thread-executor.h"
#include "evolver/genetics/loci.h"
#include "evolver/genetics/merge.h"
#include "evolver/search/halving/surrogate.h"
#include "tests/support/breeding.h"

static const char STONE[] = "step equ 40 ;@range 1 .. 79\n gap equ 1 ;@range 1 .. 79\n"
                            "add.ab #step, 3\n mov.i 2, @2\n djn.f -2, <gap\n dat 0, 0\n";

static EvoProblem *halving_problem(void)
{
    EvoProblem *problem = breeding_problem("nano");
    problem->strategy = g_strdup("halving");
    problem->parameters.from_scratch = FALSE;
    problem->parameters.effort = 300;
    problem->parameters.siblings = 12;
    problem->parameters.founders = 12;
    problem->parameters.candidates = 2;
    problem->parameters.selection_bouts = 20;
    problem->parameters.confirmation_bouts = 100;
    problem->parameters.most_confirmation_bouts = 400;
    problem->parameters.least_island_life = 4;
    return problem;
}

static EvoProblem *tuning_problem(void)
{
    EvoProblem *problem = halving_problem();
    GVariant *file = g_variant_new(
        "(s@ay)", "stone.red",
        g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, STONE, strlen(STONE), sizeof *STONE));
    g_variant_unref(problem->blueprints);
    problem->blueprints = g_variant_ref_sink(g_variant_new_array(NULL, &file, 1));
    problem->tuning = TRUE;
    return problem;
}

static gboolean have_same_forms(const MarsWarrior *one, const MarsWarrior *other)
{
    gboolean same = one->length == other->length;
    for (uint32_t i = 0; same && i < one->length; i++) {
        same = evo_same_form(&one->code[i], &other->code[i]);
    }
    return same;
}

static void test_tuning_gains_and_only_rewriting_changes_instructions(void)
{
    for (gboolean rewrite = FALSE; rewrite <= TRUE; rewrite++) {
        g_autoptr(EvoProblem) problem = tuning_problem();
        g_autoptr(MarsWarrior) original = breeding_warrior(&problem->rules, STONE);
        problem->parameters.rewrite = rewrite;
        g_autoptr(EvoSearch) search = breeding_advance(problem, NULL, 30, 2);
        const MarsWarrior *tuned = breeding_champion(search)->warrior;
        const double score = breeding_true_score(problem, tuned);
        g_assert_cmpfloat(score, >, breeding_true_score(problem, original) + 10);
        g_assert_cmpfloat_with_epsilon(evo_search_champion(search)->score.score, score, 1e-9);
        g_assert_cmpint(have_same_forms(tuned, original), ==, !rewrite);
    }
}

/* Seeds that die at once or after a while, of two designs. */
static void add_weak_seeds(EvoProblem *problem, guint count)
{
    for (guint i = 0; i < count; i++) {
        g_autofree char *source =
            g_strdup_printf("%s 0, #%u\n dat %u, 0\n", i % 2 == 0 ? "djn" : "nop", i % 80, i / 80);
        g_ptr_array_add(problem->seeds, breeding_warrior(&problem->rules, source));
    }
}

static void test_course_ignores_threads_and_resuming(void)
{
    g_autoptr(EvoProblem) random = halving_problem();
    breeding_assert_one_course(random, 25);
    g_autoptr(EvoProblem) tuning = tuning_problem();
    tuning->parameters.rewrite = TRUE;
    breeding_assert_one_course(tuning, 15);
    g_autoptr(EvoProblem) seeded = halving_problem();
    add_weak_seeds(seeded, 200);
    g_ptr_array_add(seeded->hill,
                    breeding_warrior(&seeded->rules, "ldp #0, 1\n jmz 2, #0\n mov 0, 1\n jmp 0\n"));
    breeding_assert_one_course(seeded, 20);
}

static void test_changed_hill_is_rescored(void)
{
    g_autoptr(EvoProblem) problem = halving_problem();
    add_weak_seeds(problem, 100);
    for (guint generations = 1; generations < 12; generations += 5) {
        g_autoptr(GBytes) checkpoint = breeding_checkpoint(problem, NULL, generations, 2);
        g_ptr_array_set_size(problem->hill, 2);
        g_autoptr(EvoSearch) search = breeding_advance(problem, checkpoint, 8, 2);
        const EvoSeedResult *result = evo_search_seed_result(search);
        g_assert_cmpfloat_with_epsilon(
            evo_search_champion(search)->score.score,
            breeding_true_score(problem, breeding_champion(search)->warrior), 1e-9);
        g_assert_cmpfloat_with_epsilon(
            result->seed_score.score,
            breeding_true_score(problem, problem->seeds->pdata[result->seed]), 1e-9);
        g_ptr_array_add(problem->hill, breeding_warrior(&problem->rules, "spl 0\n mov 0, 1\n"));
    }
}

static void test_strong_seed_is_found_wherever_it_sorts(void)
{
    static const guint places[] = {0, 217, 500};
    static const char *const strategies[] = {"annealing", "halving", "families"};
    for (guint i = 0; i < G_N_ELEMENTS(places); i++) {
        g_autoptr(EvoProblem) problem = halving_problem();
        g_free(problem->strategy);
        problem->strategy = g_strdup(strategies[i]);
        add_weak_seeds(problem, 500);
        MarsWarrior *strong =
            breeding_warrior(&problem->rules, "spl #0, <40\n mov 2, <-1\n jmp -1\n");
        g_ptr_array_insert(problem->seeds, (gint)places[i], strong);
        g_autoptr(EvoSearch) search = breeding_advance(problem, NULL, 25, 2);
        const EvoSeedResult *result = evo_search_seed_result(search);
        const double score = breeding_true_score(problem, strong);
        g_assert_cmpuint(result->seed, ==, places[i]);
        g_assert_cmpfloat_with_epsilon(result->seed_score.score, score, 1e-9);
        g_assert_cmpfloat(result->descendant.score.score, >=, score);
    }
}

static void test_descendant_is_judged_while_another_is_champion(void)
{
    g_autoptr(EvoProblem) problem = breeding_problem("nano");
    problem->parameters.effort = 400;
    g_autoptr(GBytes) checkpoint = breeding_checkpoint(problem, NULL, 40, 2);
    g_ptr_array_add(
        problem->seeds,
        breeding_warrior(&problem->rules, "add.ab #40, 3\n mov.i 2, @2\n jmp -2\n dat 0, 0\n"));
    problem->parameters.effort = 100;
    problem->parameters.migration = 0;
    g_autoptr(EvoSearch) search = breeding_advance(problem, checkpoint, 80, 2);
    const EvoChampion *descendant = &evo_search_seed_result(search)->descendant;
    g_assert_false(evo_ancestry_is_seeded(evo_search_champion(search)->ancestry));
    g_assert_true(evo_ancestry_is_seeded(descendant->ancestry));
    g_assert_cmpfloat(descendant->score.score, >, evo_search_seed_result(search)->seed_score.score);
    g_assert_cmpfloat_with_epsilon(
        descendant->score.score,
        breeding_true_score(problem, evo_ancestry_heir(descendant->ancestry)->warrior), 1e-9);
}

static void play_stage(EvoHalving *race, uint64_t bouts, MarsSimulator *simulator)
{
    static const atomic_bool never;
    for (evo_halving_begin_stage(race, bouts); !evo_halving_is_stage_over(race);) {
        g_auto(EvoBatch) batch = {0};
        evo_halving_plan(race, 1e5, &batch);
        evo_objective_play(race->objective, simulator, batch.bouts, batch.count, &never);
        evo_halving_absorb(race, &batch, NULL);
    }
}

/* The simulator is made for whole rounds, and the objective has short ones. */
static void test_unequal_rates_and_short_rounds_estimate_the_short_score(void)
{
    static const float rates[] = {2.25F, 0.5F, 0.25F};
    g_autoptr(EvoProblem) problem = breeding_problem("nano");
    g_autoptr(MarsWarrior) stone = breeding_warrior(&problem->rules, "mov 2, <-1\n jmp -1\n");
    g_autoptr(MarsSimulator) simulator = mars_simulator_new(&problem->rules);
    const double whole_score = breeding_true_score(problem, stone);
    problem->parameters.short_round_share = 0.05;
    g_autoptr(EvoObjective) objective = evo_problem_short_objective(problem, NULL);
    problem->rules = objective->rules;
    const double short_score = breeding_true_score(problem, stone);
    g_assert_cmpfloat(fabs(short_score - whole_score), >, 5);

    /* With these laps, every opponent gets all 142 placements a whole number of times. */
    const EvoHalvingTerms terms = {.seed = 1, .laps = 4 * 142};
    g_autoptr(EvoHalving) race = evo_halving_new(
        objective, &terms, g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(float)), rates, 3));
    evo_halving_enter(race, 0, stone, 0);
    evo_halving_set_incumbent(race, stone);
    play_stage(race, 100, simulator);
    play_stage(race, G_MAXINT32, simulator);
    g_assert_cmpfloat_with_epsilon(evo_scorecard_mean(evo_halving_entrant(race, 0)->scorecard),
                                   short_score, 1e-3);
    g_assert_true(evo_halving_lead(race, evo_halving_entrant(race, 0)).is_neutral);
}

static void test_rates_follow_deviation_over_root_of_cost(void)
{
    enum { ROUNDS = 1000000 };
    EvoBout bouts[] = {{.opponent = 0, .rounds = ROUNDS, .turns = ROUNDS},
                       {.opponent = 1, .rounds = ROUNDS, .turns = ROUNDS},
                       {.opponent = 2, .rounds = ROUNDS, .turns = (uint64_t)4 * ROUNDS}};
    g_autoptr(EvoAllocation) allocation = evo_allocation_new(3);
    evo_allocation_note_costs(allocation, &(EvoBatch){.bouts = bouts, .count = 3});
    for (guint i = 0; i < 3; i++) {
        evo_allocation_note_variance(allocation, i, i == 1 ? 900 : 100, ROUNDS);
    }
    g_autoptr(GArray) rates = evo_allocation_rates(allocation, 100);
    const float *rate = (const float *)rates->data;
    g_assert_cmpfloat_with_epsilon(rate[1] / rate[0], 3, 0.01);
    g_assert_cmpfloat_with_epsilon(rate[2] / rate[0], 0.5, 0.01);
    g_assert_cmpfloat_with_epsilon(rate[0] + rate[1] + rate[2], 3, 0.001);
}

static void test_surrogate_learns_the_trait_that_matters(void)
{
    enum { CHILDREN = 400, TRAIT = 7 };
    static EvoBehaviourChange changes[CHILDREN];
    static EvoObservation observations[CHILDREN];
    static EvoSurrogate surrogate;
    EvoRng rng = evo_rng_new(1, 0);
    for (guint i = 0; i < CHILDREN; i++) {
        for (guint k = 0; k < EVO_BEHAVIOUR_SIZE; k++) {
            changes[i].traits[k] = (float)(6 * evo_rng_unit(&rng) - 3);
        }
        observations[i] = (EvoObservation){&changes[i], 50 + 2 * changes[i].traits[TRAIT], 1};
    }
    evo_surrogate_learn(&surrogate, &evo_default_parameters, observations, CHILDREN);
    const EvoPredictor predictor = evo_surrogate_fit(&surrogate, &evo_default_parameters);
    EvoBehaviourChange change = {0};
    change.traits[TRAIT] = 1;
    g_assert_cmpfloat_with_epsilon(evo_predict_gain(&predictor, &change), 2, 0.3);
    change.traits[TRAIT + 1] = 1;
    g_assert_cmpfloat_with_epsilon(evo_predict_gain(&predictor, &change), 2, 0.3);
}

static void test_successful_locus_is_drawn_more(void)
{
    const MarsRules rules = breeding_rules("nano");
    g_autoptr(MarsWarrior) warrior = breeding_warrior(&rules, "mov 2, <-1\n jmp -1\n");
    g_autoptr(EvoLoci) loci = evo_loci_new();
    g_autoptr(EvoLocusYields) yields = evo_locus_yields_new();
    evo_loci_add_cells(loci, &evo_default_parameters, warrior, (const uint8_t[]){1, 1}, 1);
    for (guint i = 0; i < 20; i++) {
        evo_locus_yields_note(yields, g_array_index(loci->loci, EvoLocus, i % 2).key, i % 2 == 1,
                              0.5);
    }
    evo_loci_reweigh(loci, yields, &evo_default_parameters);
    g_assert_cmpfloat(g_array_index(loci->weights, double, 1), >,
                      4 * g_array_index(loci->weights, double, 0));
}

static EvoIndividual *individual_of(const char *source)
{
    const MarsRules rules = breeding_rules("nano");
    g_autoptr(MarsWarrior) warrior = breeding_warrior(&rules, source);
    return evo_individual_new(warrior);
}

static void test_merge_keeps_both_changes(void)
{
    g_autoptr(EvoIndividual) parent = individual_of("mov 2, <-1\n jmp -1\n");
    g_autoptr(EvoIndividual) one = individual_of("mov 9, <-1\n jmp -1\n");
    g_autoptr(EvoIndividual) other = individual_of("mov 2, <-1\n djn -1, <7\n");
    g_autoptr(EvoIndividual) rival = individual_of("mov 8, <-1\n jmp -1\n");
    g_autoptr(EvoIndividual) expected = individual_of("mov 9, <-1\n djn -1, <7\n");
    g_autoptr(EvoIndividual) merged = evo_merge_siblings(NULL, parent, one, other);
    g_assert_true(mars_warrior_same_code(merged->warrior, expected->warrior));
    g_assert_null(evo_merge_siblings(NULL, parent, one, rival));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/halving/tuning", test_tuning_gains_and_only_rewriting_changes_instructions);
    g_test_add_func("/halving/repeats", test_course_ignores_threads_and_resuming);
    g_test_add_func("/halving/changed-hill", test_changed_hill_is_rescored);
    g_test_add_func("/halving/rates", test_unequal_rates_and_short_rounds_estimate_the_short_score);
    g_test_add_func("/halving/allocation", test_rates_follow_deviation_over_root_of_cost);
    g_test_add_func("/halving/surrogate", test_surrogate_learns_the_trait_that_matters);
    g_test_add_func("/halving/loci", test_successful_locus_is_drawn_more);
    g_test_add_func("/halving/merge", test_merge_keeps_both_changes);
    g_test_add_func("/seeds/screen", test_strong_seed_is_found_wherever_it_sorts);
    g_test_add_func("/seeds/descendant", test_descendant_is_judged_while_another_is_champion);
    return g_test_run();
}
