#include <math.h>

#include "evolver/evaluation/evaluation.h"
#include "evolver/evaluation/objectives.h"
#include "evolver/exec/scheduler.h"
#include "evolver/exec/thread-executor.h"
#include "mars/battle.h"
#include "tests/support/breeding.h"

static const char BOMBER[] = "top mov bomb, <bomb\n add #-6, bomb\n jmp top\nbomb dat 0, -9\n";

/* The first round of a match decides all the others: if it is lost, this warrior gives up. */
static const char QUITTER[] = "     ldp.ab #0, last\n"
                              "last jmz.b  -5, #0\n"
                              "top  mov.i  bomb, <bomb\n"
                              "     djn.f  top, <-20\n"
                              "bomb dat    0, -9\n";

/* It dies in the first round of a match, and in no other. */
static const char LEARNER[] = "ldp #1, seen\n stp #1, #1\nseen jmn 0, #0\n";

typedef struct {
    MarsRules rules;
    GPtrArray *hill;
    MarsWarrior *warrior;
    EvoObjective *objective;
    EvoExecutor *executor;
} Contest;

/* Against the one `opponent`, or for NULL against the usual hill. */
static Contest contest_new(const MarsRules *rules, const char *source, const char *opponent,
                           uint32_t match_rounds)
{
    Contest contest = {.rules = *rules, .warrior = breeding_warrior(rules, source)};
    contest.hill = opponent != NULL ? mars_warrior_array_new() : breeding_hill(rules);
    if (opponent != NULL) {
        g_ptr_array_add(contest.hill, breeding_warrior(rules, opponent));
    }
    contest.objective = evo_objective_new(rules, contest.hill, NULL, match_rounds);
    contest.executor = evo_thread_executor_new(rules, 1);
    return contest;
}

static void contest_clear(Contest *contest)
{
    evo_executor_free(contest->executor);
    evo_objective_unref(contest->objective);
    mars_warrior_unref(contest->warrior);
    g_ptr_array_unref(contest->hill);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Contest, contest_clear)

static EvoEvaluation *evaluate(const Contest *contest, uint64_t seed, uint32_t laps)
{
    EvoEvaluation *evaluation = evo_evaluation_new(contest->objective, contest->warrior, seed);
    evo_evaluation_request_laps(evaluation, laps);
    g_assert_true(evo_evaluation_run(evaluation, contest->executor, NULL));
    return evaluation;
}

static EvoScore score_of(const Contest *contest, uint64_t seed, uint32_t laps)
{
    g_autoptr(EvoEvaluation) evaluation = evaluate(contest, seed, laps);
    return evo_evaluation_score(evaluation);
}

static EvoTally tally_of(const EvoEvaluation *evaluation, guint opponent)
{
    g_autoptr(GArray) tallies = evo_evaluation_tallies(evaluation);
    return g_array_index(tallies, EvoTally, opponent);
}

/* The mean score of many battles of `rounds`, played as pMARS plays them. The fighter sits first,
 * and the hill follows in its order, as often as it takes to fill the core. */
static double battle_score(const Contest *contest, guint battles, uint32_t rounds)
{
    const guint count = contest->rules.warriors;
    g_autoptr(MarsSimulator) simulator = mars_simulator_new(&contest->rules);
    g_autoptr(MarsProgram) own = mars_program_new(&contest->rules, contest->warrior);
    const MarsProgram *programs[MARS_MAX_WARRIORS] = {own};
    for (guint i = 1; i < count; i++) {
        programs[i] = contest->objective->opponents[(i - 1) % contest->objective->size]->program;
    }
    EvoRng rng = evo_rng_new(3, 3);
    uint64_t points = 0;
    for (guint i = 0; i < battles; i++) {
        const MarsBattlePlan plan = {rounds, 1 + evo_rng_below(&rng, MARS_MAX_SEED / 2), count == 2,
                                     0};
        MarsBattleResult result;
        mars_battle_run(simulator, programs, count, &plan, &result);
        points += mars_battle_points(&result, count, 0);
    }
    return 100.0 * (double)points / battles / rounds;
}

static void test_all_laps_are_all_positions(void)
{
    const MarsRules rules = breeding_rules("nano");
    g_auto(Contest) contest = contest_new(&rules, BOMBER, NULL, 0);
    g_autoptr(MarsSimulator) simulator = mars_simulator_new(&rules);
    g_autoptr(MarsProgram) own = mars_program_new(&rules, contest.warrior);
    for (guint times = 1; times <= 3; times += 2) {
        g_autoptr(EvoEvaluation) evaluation = evaluate(&contest, 99, 142 * times);
        g_assert_cmpfloat(evo_evaluation_score(evaluation).margin, ==, 0);
        for (guint i = 0; i < contest.hill->len; i++) {
            const MarsProgram *programs[] = {own, contest.objective->opponents[i]->program};
            MarsBattleResult result;
            mars_battle_run(simulator, programs, 2, &(MarsBattlePlan){142 * times, 1, TRUE, 0},
                            &result);
            const EvoTally tally = tally_of(evaluation, i);
            g_assert_cmpuint(tally.wins, ==, result.results[0][1]);
            g_assert_cmpuint(tally.ties, ==, result.results[0][2]);
            g_assert_cmpuint(tally.losses, ==, result.results[0][0]);
        }
    }
    g_assert_cmpuint(score_of(&contest, 99, 1000).rounds, ==, 3000);
    g_assert_cmpfloat(score_of(&contest, 99, 141).margin, >, 0);
}

static void test_weights(void)
{
    const MarsRules rules = breeding_rules("nano");
    g_auto(Contest) contest = contest_new(&rules, BOMBER, NULL, 0);
    evo_objective_unref(contest.objective);
    contest.objective = evo_objective_new(&rules, contest.hill, (const double[]){3, 0, 1}, 0);
    g_autoptr(EvoEvaluation) evaluation = evaluate(&contest, 1, 142);
    g_assert_cmpfloat_with_epsilon(evo_evaluation_score(evaluation).score,
                                   0.75 * evo_evaluation_score_against(evaluation, 0).score +
                                       0.25 * evo_evaluation_score_against(evaluation, 2).score,
                                   1e-9);
}

static void test_pspace_lasts_for_a_hill_match(void)
{
    MarsRules rules = breeding_rules("tiny");
    rules.max_cycles = 100;
    g_auto(Contest) contest = contest_new(&rules, LEARNER, "jmp 0\n", 0);
    g_autoptr(EvoEvaluation) evaluation = evaluate(&contest, 1, 300);
    g_assert_cmpuint(tally_of(evaluation, 0).losses, ==, 2);
    g_assert_cmpuint(tally_of(evaluation, 0).ties, ==, 498);
}

/* In pieces, through checkpoints and on any number of threads, a match goes as it does whole. */
static void test_a_match_can_be_paused(void)
{
    const MarsRules rules = breeding_rules("nano");
    g_auto(Contest) contest = contest_new(&rules, QUITTER, NULL, 20);
    g_autoptr(EvoEvaluation) pieced = evo_evaluation_new(contest.objective, contest.warrior, 5);
    for (guint i = 0; evo_evaluation_laps(pieced) < 100; i++) {
        g_autoptr(EvoExecutor) executor = evo_thread_executor_new(&rules, 1 + i % 4);
        evo_evaluation_spend(pieced, 21);
        g_assert_true(evo_evaluation_run(pieced, executor, NULL));
        g_assert_true(i > 0 || evo_evaluation_score(pieced).margin > 100);
        g_autoptr(GVariant) record = g_variant_ref_sink(evo_evaluation_encode(pieced));
        evo_evaluation_free(pieced);
        pieced = evo_evaluation_decode(record, contest.objective, contest.warrior);
    }
    const EvoScore whole = score_of(&contest, 5, 100);
    g_assert_cmpfloat(evo_evaluation_score(pieced).score, ==, whole.score);
    g_assert_cmpfloat(evo_evaluation_score(pieced).margin, ==, whole.margin);
}

static void test_melee_has_ten_warriors(void)
{
    MarsRules rules = breeding_rules("94");
    rules.warriors = 10;
    rules.max_cycles = 100;
    g_auto(Contest) contest = contest_new(&rules, "jmp 0\n", "jmp 0\n", 0);
    g_autoptr(EvoEvaluation) evaluation = evaluate(&contest, 1, 8);
    g_assert_cmpuint(tally_of(evaluation, 0).ties, ==, 8);
    g_assert_cmpuint(tally_of(evaluation, 0).points, ==, (uint64_t)8 * (99 / 10));
}

static void test_a_stop_leaves_no_half_results(void)
{
    const MarsRules rules = breeding_rules("nano");
    g_auto(Contest) contest = contest_new(&rules, BOMBER, NULL, 0);
    g_autoptr(EvoEvaluation) evaluation = evo_evaluation_new(contest.objective, contest.warrior, 1);
    evo_evaluation_request_laps(evaluation, 100);
    const atomic_bool stop = TRUE;
    g_assert_false(evo_evaluation_run(evaluation, contest.executor, &stop));
    g_assert_cmpuint(evo_evaluation_rounds(evaluation), ==, 0);
    g_assert_true(evo_evaluation_run(evaluation, contest.executor, NULL));
    g_assert_cmpfloat(evo_evaluation_score(evaluation).score, ==, score_of(&contest, 1, 100).score);
}

/* The 99% intervals hold the truth at least 97% of the time, and are not much wider than the
 * spread of the estimates calls for. */
static void assert_coverage(const Contest *contest, uint32_t laps, double truth)
{
    enum { TRIALS = 200 };
    guint held = 0;
    double squared_errors = 0;
    double margins = 0;
    for (guint seed = 1; seed <= TRIALS; seed++) {
        const EvoScore score = score_of(contest, seed, laps);
        held += fabs(score.score - truth) <= score.margin;
        squared_errors += pow(score.score - truth, 2);
        margins += score.margin;
    }
    const double error = sqrt(squared_errors / TRIALS);
    g_test_message("%u of %d intervals hold %.2f; mean margin %.2f, root-mean-square error %.2f",
                   held, TRIALS, truth, margins / TRIALS, error);
    g_assert_cmpuint(held, >=, TRIALS * 97 / 100);
    g_assert_cmpfloat(margins / TRIALS, <, 2 * 2.576 * error);
}

static MarsRules brief_rules(guint warriors)
{
    MarsRules rules = breeding_rules("nano");
    rules.core_size = 160;
    rules.max_cycles = 300;
    rules.warriors = warriors;
    return rules;
}

static void test_plain_coverage(void)
{
    const MarsRules rules = brief_rules(2);
    g_auto(Contest) contest = contest_new(&rules, BOMBER, NULL, 0);
    const double truth = score_of(&contest, 0, 2 * mars_rules_positions(&rules)).score;
    assert_coverage(&contest, 30, truth);
    assert_coverage(&contest, 4, truth);
}

static void test_pspace_coverage(void)
{
    enum { MATCH = 20 };
    const MarsRules rules = brief_rules(2);
    g_auto(Contest) contest = contest_new(&rules, QUITTER, BOMBER, MATCH);
    assert_coverage(&contest, 12 * MATCH, battle_score(&contest, 2000, MATCH));
}

static void test_melee_coverage(void)
{
    const MarsRules rules = brief_rules(4);
    g_auto(Contest) contest = contest_new(&rules, BOMBER, NULL, 0);
    assert_coverage(&contest, 30, battle_score(&contest, 1, 20000));
}

static uint64_t bounded_rounds(const char *preset, guint opponents)
{
    const MarsRules rules = breeding_rules(preset);
    g_autoptr(MarsWarrior) warrior = breeding_warrior(&rules, BOMBER);
    g_autoptr(GPtrArray) hill = g_ptr_array_new();
    while (hill->len < opponents) {
        g_ptr_array_add(hill, warrior);
    }
    g_autoptr(EvoObjective) objective = evo_objective_new(&rules, hill, NULL, 0);
    g_autoptr(EvoEvaluation) evaluation = evo_evaluation_new(objective, warrior, 1);
    evo_evaluation_request_bounded(evaluation);
    return (uint64_t)evo_evaluation_rounds_left(evaluation);
}

static void test_a_large_hill_gets_a_bounded_sample(void)
{
    g_assert_cmpuint(bounded_rounds("94nop", 10), ==, 5000);
    g_assert_cmpuint(bounded_rounds("94nop", 600), ==, 30000);
    g_assert_cmpuint(bounded_rounds("nano", 600), ==, 85200);
}

typedef struct {
    EvoPlanner planner;
    guint bouts;
} Chain;

static void plan_link(EvoPlanner *planner, EvoBatch *batch)
{
    static const EvoObjective objective = {.kind = EVO_DUELS};
    const guint count = ((const Chain *)planner)->bouts;
    EvoBout *bouts = evo_batch_add(batch, count);
    for (guint i = 0; i < count; i++) {
        bouts[i] = (EvoBout){.opponent = count, .rounds = 1};
    }
    batch->objective = &objective;
    batch->round_turns = 1000;
}

static void test_the_longest_chain_of_batches_plays_first(void)
{
    static const struct {
        double turns_left; /* after the larger batch */
        guint first;
    } cases[] = {{1e9, 10}, {1e11, 20}};
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        Chain small = {{plan_link, NULL, 1e9}, 10};
        Chain large = {{plan_link, NULL, cases[i].turns_left}, 20};
        const EvoCapacity capacity = evo_capacity_of_threads(8);
        const atomic_bool stop = FALSE;
        g_autoptr(EvoScheduler) scheduler = evo_scheduler_new(
            (EvoPlanner *[]){&small.planner, &large.planner}, 2, &capacity, &stop);
        EvoJob job = {0};
        while (evo_scheduler_take(scheduler, &job) && job.kind == EVO_JOB_PLAN) {
            evo_job_do(&job, NULL, &stop);
            evo_scheduler_finish(scheduler, &job);
        }
        g_assert_cmpint(job.kind, ==, EVO_JOB_PLAY);
        g_assert_cmpuint(job.bouts[0].opponent, ==, cases[i].first);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/evaluation/all-positions", test_all_laps_are_all_positions);
    g_test_add_func("/evaluation/bounded", test_a_large_hill_gets_a_bounded_sample);
    g_test_add_func("/evaluation/weights", test_weights);
    g_test_add_func("/evaluation/pspace", test_pspace_lasts_for_a_hill_match);
    g_test_add_func("/evaluation/paused-match", test_a_match_can_be_paused);
    g_test_add_func("/evaluation/melee", test_melee_has_ten_warriors);
    g_test_add_func("/evaluation/stop", test_a_stop_leaves_no_half_results);
    g_test_add_func("/evaluation/order", test_the_longest_chain_of_batches_plays_first);
    g_test_add_func("/coverage/plain", test_plain_coverage);
    g_test_add_func("/coverage/pspace", test_pspace_coverage);
    g_test_add_func("/coverage/melee", test_melee_coverage);
    return g_test_run();
}
