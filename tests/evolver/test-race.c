#include "evolver/evaluation/objectives.h"
#include "evolver/search/annealing/threshold.h"
#include "tests/support/breeding.h"

/* Races a child that wins with one chance against a parent that wins half its bouts. */
static EvoThresholdResult race_odds(double chance, double threshold, uint32_t *played)
{
    enum { SIZE = 4000 };
    const MarsRules rules = breeding_rules("94nop");
    g_autoptr(GPtrArray) hill = mars_warrior_array_new();
    g_ptr_array_add(hill, breeding_warrior(&rules, "jmp 0\n"));
    g_autoptr(EvoObjective) objective = evo_objective_new(&rules, hill, NULL, 0);
    const EvoPanel panel = {objective, 1, SIZE, NULL};
    g_autoptr(EvoScorecard) parent = evo_scorecard_new(objective, hill->pdata[0], 0);
    g_autoptr(EvoScorecard) child = evo_scorecard_new(objective, hill->pdata[0], 0);
    float results[SIZE];
    EvoRng rng = evo_rng_new(5, 5);
    for (guint i = 0; i < SIZE; i++) {
        const double luck = evo_rng_unit(&rng);
        const float parents = luck < 0.5 ? 300 : 0;
        results[i] = luck < chance ? 300 : 0;
        g_array_append_val(parent->results, parents);
    }
    const EvoThreshold race = {&evo_default_parameters,    &panel, parent,
                               evo_scorecard_mean(parent), child,  threshold};
    EvoThresholdResult result = EVO_RACE_UNDECIDED;
    for (*played = 0; result == EVO_RACE_UNDECIDED;) {
        const uint32_t review = evo_threshold_next_review(race.parameters, *played, SIZE);
        g_array_append_vals(child->results, &results[*played], review - *played);
        *played = review;
        double gain = 0;
        result = evo_threshold_review(&race, &gain);
    }
    return result;
}

static void test_race_spends_rounds_on_the_promising(void)
{
    uint32_t played = 0;
    g_assert_cmpint(race_odds(0.2, 0, &played), ==, EVO_RACE_LOST);
    g_assert_cmpuint(played, <, 100);
    g_assert_cmpint(race_odds(0.55, 0, &played), ==, EVO_RACE_WON);
    g_assert_cmpuint(played, ==, 4000);
    g_assert_cmpint(race_odds(0.5, -1.25, &played), ==, EVO_RACE_NEUTRAL);
    g_assert_cmpuint(played, <, 400);
    g_assert_cmpint(race_odds(0.48, -25, &played), ==, EVO_RACE_WON);
}

/* It ties for the first 50 rounds of a match, and then gives up for good. */
static const char TIRING[] = "      ldp.ab #1, count\n"
                             "      add.ab #1, count\n"
                             "      stp.b  count, #1\n"
                             "      slt.ab #50, count\n"
                             "count jmp    0, #0\n";

static void test_a_panel_covers_hill_length_matches(void)
{
    static const uint32_t lap_counts[] = {1, 7, 250, 300};
    MarsRules rules = breeding_rules("tiny");
    rules.max_cycles = 20;
    g_autoptr(GPtrArray) hill = mars_warrior_array_new();
    g_ptr_array_add(hill, breeding_warrior(&rules, TIRING));
    g_ptr_array_add(hill, breeding_warrior(&rules, "jmp 0\n"));
    g_autoptr(EvoObjective) objective = evo_objective_new(&rules, hill, NULL, 0);
    g_autoptr(MarsSimulator) simulator = mars_simulator_new(&rules);
    static const atomic_bool go_on;
    for (guint i = 0; i < G_N_ELEMENTS(lap_counts); i++) {
        const EvoPanel panel = {objective, 1, lap_counts[i], NULL};
        g_autoptr(EvoScorecard) scorecard = evo_scorecard_new(objective, hill->pdata[1], 1);
        for (uint32_t left = evo_panel_size(&panel); left > 0;) {
            const uint32_t count = MIN(left, 5);
            g_auto(EvoBatch) batch = {0};
            evo_scorecard_plan(scorecard, &panel, count, &batch);
            objective->kind->play(objective, simulator, batch.bouts, batch.count, &go_on);
            evo_scorecard_absorb(scorecard, &panel, count, batch.bouts);
            left -= count;
        }
        /* 50 ties and 200 wins against the one, and all ties against the other. */
        g_assert_cmpfloat_with_epsilon(evo_scorecard_mean(scorecard), (260 + 100) / 2.0, 1e-3);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/race/spends-rounds-on-the-promising",
                    test_race_spends_rounds_on_the_promising);
    g_test_add_func("/panel/hill-length-matches", test_a_panel_covers_hill_length_matches);
    return g_test_run();
}
