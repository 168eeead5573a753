/* The race, and the surrogate that chooses its entrants. */
#include <math.h>

#include "evolver/evaluation/race.h"
#include "evolver/exec/thread-executor.h"
#include "evolver/search/surrogate.h"
#include "tests/support/breeding.h"

static MarsWarrior *bomber(const EvoProblem *problem, guint step)
{
    g_autofree char *source =
        g_strdup_printf("top add #%u, bomb\n mov bomb, @bomb\n jmp top\nbomb dat #0, #0\n", step);
    return breeding_warrior(&problem->rules, source);
}

static void run(EvoRace *race, const EvoObjective *objective)
{
    g_autoptr(EvoExecutor) executor = evo_thread_executor_new(&objective->rules, 1);
    EvoPlanner *planner = evo_race_planner(race);
    g_assert_true(evo_executor_run(executor, &planner, 1, NULL));
}

/* A race of one. `incumbent` may be NULL. */
static EvoEntrant race_alone(const EvoProblem *problem, EvoRaceTerms terms,
                             const MarsWarrior *warrior, const MarsWarrior *incumbent)
{
    g_autoptr(EvoObjective) objective = evo_problem_objective(problem, NULL);
    terms.finalists = 1;
    g_autoptr(EvoRace) race = evo_race_new(objective, &terms);
    evo_race_enter(race, warrior, 0);
    if (incumbent != NULL) {
        evo_race_set_incumbent(race, incumbent);
    }
    run(race, objective);
    return *evo_race_entrant(race, 0);
}

static uint64_t all_rounds(const EvoProblem *problem)
{
    return 2 * (uint64_t)mars_rules_positions(&problem->rules) * problem->hill->len;
}

static void test_the_best_wins_on_few_rounds(void)
{
    enum { ENTRANTS = 40, RACES = 10 };
    g_autoptr(EvoProblem) problem = breeding_problem("nano");
    g_autoptr(EvoObjective) objective = evo_problem_objective(problem, NULL);
    g_autoptr(GPtrArray) bombers = mars_warrior_array_new();
    double scores[ENTRANTS];
    double best = 0;
    double mean = 0;
    for (guint i = 0; i < ENTRANTS; i++) {
        g_ptr_array_add(bombers, bomber(problem, i + 1));
        scores[i] = breeding_true_score(problem, bombers->pdata[i]);
        best = MAX(best, scores[i]);
        mean += scores[i] / ENTRANTS;
    }
    double regret = 0;
    for (guint seed = 0; seed < RACES; seed++) {
        const EvoRaceTerms terms = {.seed = seed, .first_rounds = 30, .finalists = 1};
        g_autoptr(EvoRace) race = evo_race_new(objective, &terms);
        for (guint i = 0; i < ENTRANTS; i++) {
            evo_race_enter(race, bombers->pdata[i], 0);
        }
        run(race, objective);
        regret += (best - scores[evo_race_entrant(race, 0)->id]) / RACES;
        g_assert_cmpuint(evo_race_running(race), ==, 1);
        g_assert_cmpuint(evo_race_cost(race).rounds, ==, evo_race_planned_rounds(&terms, ENTRANTS));
        g_assert_cmpuint(evo_race_cost(race).rounds, <, ENTRANTS * all_rounds(problem) / 4);
    }
    g_assert_cmpfloat(regret, <, (best - mean) / 10);
}

/* Also with fewer rounds than opponents, and with the uneven shares that an earlier race lends.
 * With those, as many rounds as there are positions are not all positions, so some error is left.
 */
static void test_a_measurement_is_unbiased(void)
{
    enum { SAMPLES = 200 };
    static const uint64_t lengths[] = {2, 20, 426};
    g_autoptr(EvoProblem) problem = breeding_problem("nano");
    g_autoptr(EvoObjective) objective = evo_problem_objective(problem, NULL);
    g_autoptr(EvoRace) earlier =
        evo_race_new(objective, &(EvoRaceTerms){.first_rounds = 60, .finalists = 1});
    for (guint step = 1; step < 20; step++) {
        g_autoptr(MarsWarrior) entrant = bomber(problem, step);
        evo_race_enter(earlier, entrant, 0);
    }
    run(earlier, objective);
    g_autoptr(MarsWarrior) warrior = bomber(problem, 12);
    const double truth = breeding_true_score(problem, warrior);
    g_assert_cmpuint(lengths[2], ==, all_rounds(problem));
    for (guint i = 0; i < 2 * G_N_ELEMENTS(lengths); i++) {
        EvoRaceTerms terms = {.first_rounds = lengths[i / 2], .earlier = i % 2 ? earlier : NULL};
        double bias = 0;
        double variance = 0;
        double stated_variance = 0;
        for (terms.seed = 0; terms.seed < SAMPLES; terms.seed++) {
            const EvoEntrant measured = race_alone(problem, terms, warrior, NULL);
            bias += (measured.score - truth) / SAMPLES;
            variance += pow(measured.score - truth, 2) / SAMPLES;
            stated_variance += pow(measured.standard_error, 2) / SAMPLES;
        }
        g_assert_cmpfloat(fabs(bias), <, 3.5 * sqrt(variance / SAMPLES) + 1e-9);
        g_assert_cmpfloat(stated_variance, >, 0.8 * variance - 1e-9);
    }
}

static void test_all_positions_give_the_exact_score(void)
{
    g_autoptr(EvoProblem) problem = breeding_problem("nano");
    g_autoptr(MarsWarrior) warrior = bomber(problem, 12);
    const EvoEntrant measured =
        race_alone(problem, (EvoRaceTerms){.first_rounds = all_rounds(problem)}, warrior, NULL);
    g_assert_cmpfloat_with_epsilon(measured.score, breeding_true_score(problem, warrior), 1e-9);
    g_assert_cmpfloat(measured.standard_error, ==, 0);
}

/* Its hill is a warrior that dies at once, and `other`. A sitter beats the first. */
static EvoProblem *sitters_problem(const char *preset, const char *other)
{
    EvoProblem *problem = breeding_problem(preset);
    problem->rules.max_cycles = 20;
    g_ptr_array_set_size(problem->hill, 0);
    g_ptr_array_add(problem->hill, breeding_warrior(&problem->rules, "dat 0, 0\n"));
    g_ptr_array_add(problem->hill, breeding_warrior(&problem->rules, other));
    return problem;
}

static double sitters_score(const EvoProblem *problem, EvoRaceTerms terms)
{
    g_autoptr(MarsWarrior) sitter = breeding_warrior(&problem->rules, "jmp 0\n");
    return race_alone(problem, terms, sitter, NULL).score;
}

static void test_weights_and_the_tie_bonus_count(void)
{
    g_autoptr(EvoProblem) problem = sitters_problem("nano", "jmp 0\n");
    EvoRaceTerms terms = {.first_rounds = 13};
    g_assert_cmpfloat_with_epsilon(sitters_score(problem, terms), (300 + 100) / 2.0, 1e-9);
    g_array_append_vals(problem->weights, (double[]){1, 3}, 2);
    g_assert_cmpfloat_with_epsilon(sitters_score(problem, terms), (300 + 3 * 100) / 4.0, 1e-9);
    terms.tie_bonus = -0.6;
    g_assert_cmpfloat_with_epsilon(sitters_score(problem, terms), (300 + 3 * 40) / 4.0, 1e-9);
}

/* It ties for the first 50 rounds of a match, and then gives up for good. */
static const char TIRING[] = "      ldp.ab #1, count\n"
                             "      add.ab #1, count\n"
                             "      stp.b  count, #1\n"
                             "      slt.ab #50, count\n"
                             "count jmp    0, #0\n";

/* A match has 250 rounds, and begins anew after them. */
static void test_matches_go_on_from_stage_to_stage(void)
{
    const double expected = (300 + (50 * 100 + 200 * 300) / 250.0) / 2;
    g_autoptr(EvoProblem) problem = sitters_problem("tiny", TIRING);
    g_assert_cmpfloat_with_epsilon(sitters_score(problem, (EvoRaceTerms){.first_rounds = 1000}),
                                   expected, 1e-9);
    /* Each stage drops one entrant, so these take six stages over one match. */
    g_autoptr(EvoObjective) objective = evo_problem_objective(problem, NULL);
    g_autoptr(MarsWarrior) sitter = breeding_warrior(&problem->rules, "jmp 0\n");
    g_autoptr(EvoRace) race = evo_race_new(
        objective,
        &(EvoRaceTerms){.first_rounds = 20, .most_rounds = 500, .finalists = 1, .kept_share = 1});
    for (guint i = 0; i < 8; i++) {
        evo_race_enter(race, sitter, 0);
    }
    run(race, objective);
    g_assert_cmpuint(evo_race_entrant(race, 0)->rounds, ==, 500);
    g_assert_cmpfloat_with_epsilon(evo_race_entrant(race, 0)->score, expected, 1e-9);
}

static void test_a_sequential_test_stops_when_it_knows(void)
{
    g_autoptr(EvoProblem) problem = breeding_problem("nano");
    g_autoptr(MarsWarrior) good = bomber(problem, 12);
    g_autoptr(MarsWarrior) poor = bomber(problem, 40);
    const double gap = breeding_true_score(problem, good) - breeding_true_score(problem, poor);
    g_assert_cmpfloat(gap, >, 20);
    EvoRaceTerms terms = {.first_rounds = 12, .most_rounds = 6000, .clear_errors = 2.5};
    guint passed = 0;
    for (terms.seed = 0; terms.seed < 20; terms.seed++) {
        const EvoEntrant better = race_alone(problem, terms, good, poor);
        const EvoEntrant worse = race_alone(problem, terms, poor, good);
        passed += better.lead >= terms.clear_errors * better.lead_error && better.lead > 0;
        g_assert_cmpuint(better.rounds, <, terms.most_rounds);
        g_assert_cmpfloat(worse.lead, <=, 0);
        g_assert_cmpuint(worse.rounds, <, terms.most_rounds / 10);
    }
    g_assert_cmpuint(passed, >=, 14);
    const EvoEntrant twin = race_alone(problem, terms, good, good);
    g_assert_cmpfloat(twin.lead_error, ==, 0);
    g_assert_cmpuint(twin.rounds, ==, terms.first_rounds);
}

/* Teaches races in which two features matter. Each race has luck of its own, shared by all. */
static void teach(EvoSurrogate *surrogate, double effect, double memory, EvoRng *rng)
{
    enum { RACES = 60, ENTRANTS = 25 };
    for (guint race = 0; race < RACES; race++) {
        const double luck = 200 * evo_rng_unit(rng);
        EvoFeatures features[ENTRANTS];
        const EvoFeatures *pointers[ENTRANTS];
        double scores[ENTRANTS];
        for (guint k = 0; k < ENTRANTS; k++) {
            float *values = features[k].values;
            for (guint i = 0; i < EVO_FEATURE_COUNT; i++) {
                values[i] = (float)(8 * evo_rng_unit(rng) + luck / 50);
            }
            pointers[k] = &features[k];
            scores[k] =
                luck + effect * values[1] - values[EVO_FEATURE_COUNT - 1] + 10 * evo_rng_unit(rng);
        }
        EvoSurrogate lessons = {0};
        evo_surrogate_learn(&lessons, pointers, scores, ENTRANTS, 400);
        evo_surrogate_absorb(surrogate, &lessons, memory);
    }
}

static void test_the_surrogate_recovers_an_effect_and_forgets_it(void)
{
    EvoRng rng = evo_rng_new(1, 0);
    EvoSurrogate surrogate = {0};
    teach(&surrogate, 2, 1e9, &rng);
    const EvoPredictor predictor = evo_surrogate_fit(&surrogate);
    for (guint i = 0; i < EVO_FEATURE_COUNT; i++) {
        EvoFeatures unit = {0};
        unit.values[i] = 1;
        const double expected = 2 * (i == 1) - (i == EVO_FEATURE_COUNT - 1);
        g_assert_cmpfloat_with_epsilon(evo_predict(&predictor, &unit), expected, 0.2);
    }
    teach(&surrogate, -2, 300, &rng);
    g_assert_cmpfloat_with_epsilon(evo_surrogate_fit(&surrogate).coefficients[1], -2, 0.5);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/race/finds-the-best", test_the_best_wins_on_few_rounds);
    g_test_add_func("/race/unbiased", test_a_measurement_is_unbiased);
    g_test_add_func("/race/exact", test_all_positions_give_the_exact_score);
    g_test_add_func("/race/weights-and-ties", test_weights_and_the_tie_bonus_count);
    g_test_add_func("/race/matches", test_matches_go_on_from_stage_to_stage);
    g_test_add_func("/race/sequential-test", test_a_sequential_test_stops_when_it_knows);
    g_test_add_func("/surrogate/linear-effect",
                    test_the_surrogate_recovers_an_effect_and_forgets_it);
    return g_test_run();
}
