#include <math.h>

#include "evolver/base/codec.h"
#include "evolver/base/rng.h"
#include "evolver/evaluation/estimate.h"
#include "tests/support/breeding.h"

static const EvoPoints DUEL = {.by_survivors = {0, 3, 1}, .most = 3};

static void test_rng_is_pcg32(void)
{
    EvoRng rng = evo_rng_new(42, 54);
    g_assert_cmphex(evo_rng_next(&rng), ==, 0xa15c02b7);
    g_assert_cmphex(evo_rng_next(&rng), ==, 0x7b47f409);
}

static void test_rng_follows_weights(void)
{
    static const double weights[] = {0, 1, 3, 0};
    guint counts[G_N_ELEMENTS(weights)] = {0};
    EvoRng rng = evo_rng_new(1, 1);
    for (guint i = 0; i < 4000; i++) {
        counts[evo_rng_weighted(&rng, weights, G_N_ELEMENTS(weights))]++;
    }
    g_assert_cmpuint(counts[0] + counts[3], ==, 0);
    g_assert_cmpfloat_with_epsilon(counts[1], 1000, 100);
}

static void test_score_weighs_opponents_equally(void)
{
    EvoTally tallies[2] = {0};
    evo_tally_count(&tallies[0], &DUEL, 1, 1000);
    evo_tally_count(&tallies[1], &DUEL, 2, 5);
    evo_tally_count(&tallies[1], &DUEL, 0, 5);
    EvoSample samples[] = {{.match_rounds = 1, .finished = tallies[0]},
                           {.match_rounds = 1, .finished = tallies[1]}};
    const EvoScore score = evo_estimate(samples, NULL, 2, 300);
    g_assert_cmpfloat_with_epsilon(score.score, 175, 1e-9);
    g_assert_cmpuint(score.rounds, ==, 1010);
    g_assert_cmpfloat(score.margin, >, 0);
    samples[0].is_exact = samples[1].is_exact = TRUE;
    g_assert_cmpfloat(evo_estimate(samples, NULL, 2, 300).margin, ==, 0);
}

static void test_interval_holds_the_truth(void)
{
    enum { TRIALS = 2000, ROUNDS = 200 };
    static const double odds[] = {0.4, 0.35, 0.25}; /* of a loss, a win and a tie */
    EvoRng rng = evo_rng_new(2, 2);
    guint misses = 0;
    for (guint trial = 0; trial < TRIALS; trial++) {
        EvoTally tally = {0};
        for (guint i = 0; i < ROUNDS; i++) {
            evo_tally_count(&tally, &DUEL, evo_rng_weighted(&rng, odds, 3), 1);
        }
        const EvoScore score =
            evo_estimate(&(EvoSample){.match_rounds = 1, .finished = tally}, NULL, 1, 300);
        misses += fabs(score.score - 130) > score.margin;
    }
    g_assert_cmpuint(misses, >=, 5);
    g_assert_cmpuint(misses, <=, 40);
}

static void test_warrior_survives_encoding(void)
{
    const MarsRules rules = breeding_rules("94");
    g_autoptr(MarsWarrior) warrior =
        breeding_warrior(&rules, ";name Odd\npin -5\norg 1\nstp.x }1, <-2\nldp.ba #3, *4\n");
    g_autoptr(GBytes) bytes = evo_variant_pack(evo_warrior_encode(warrior));
    g_autoptr(GVariant) variant = evo_variant_unpack(EVO_WARRIOR_TYPE, bytes);
    g_autoptr(MarsWarrior) copy = evo_warrior_decode(variant, &rules);
    g_assert_true(mars_warrior_same_code(warrior, copy));
    g_assert_cmpint(copy->pin, ==, -5);
    g_assert_cmpstr(copy->name, ==, "Odd");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/rng/is-pcg32", test_rng_is_pcg32);
    g_test_add_func("/rng/follows-weights", test_rng_follows_weights);
    g_test_add_func("/tally/weighs-opponents-equally", test_score_weighs_opponents_equally);
    g_test_add_func("/tally/interval-holds-the-truth", test_interval_holds_the_truth);
    g_test_add_func("/codec/warrior", test_warrior_survives_encoding);
    return g_test_run();
}
