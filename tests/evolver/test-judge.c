/* Trials between twins that play equally well, so that only luck and the strategy's estimates can
 * decide. */
#include "evolver/evaluation/objectives.h"
#include "evolver/exec/thread-executor.h"
#include "evolver/search/judge.h"
#include "tests/support/breeding.h"

enum { SEEDS = 12, FIRM_ROUNDS = 1000000 };

typedef struct {
    EvoProblem *problem;
    EvoObjective *hill;
    EvoObjective *holdout;
    GPtrArray *champion; /* ancestries */
    GPtrArray *contender;
    double score; /* the true one of both */
} Fixture;

static GPtrArray *ancestry_of(const MarsWarrior *warrior)
{
    g_autoptr(EvoIndividual) individual = evo_individual_new(warrior);
    return evo_ancestry_extend(NULL, individual);
}

static void set_up(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    EvoProblem *problem = breeding_problem("tiny");
    problem->rules.max_cycles = 700;
    g_autoptr(MarsWarrior) twin = mars_warrior_copy(problem->hill->pdata[0]);
    twin->code[3].a = 1;
    *fixture = (Fixture){problem,
                         evo_objective_new(&problem->rules, problem->hill, NULL, 0),
                         evo_objective_new(&problem->rules, problem->holdout, NULL, 0),
                         ancestry_of(problem->hill->pdata[0]),
                         ancestry_of(twin),
                         breeding_true_score(problem, twin)};
}

static void tear_down(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    g_ptr_array_unref(fixture->champion);
    g_ptr_array_unref(fixture->contender);
    evo_objective_unref(fixture->hill);
    evo_objective_unref(fixture->holdout);
    evo_problem_free(fixture->problem);
}

/* Its champion has an estimate that is `error` too high, and is worth `rounds`. */
static EvoJudge *judge_new(const Fixture *fixture, guint seed, double error, uint64_t rounds)
{
    EvoJudge *judge = evo_judge_new(
        fixture->problem, &(EvoObjectives){fixture->hill, fixture->hill, fixture->holdout});
    EvoRng rng = evo_rng_new(seed, 0);
    evo_judge_appoint(judge, fixture->champion, &rng);
    evo_judge_note_estimate(
        judge, &(EvoMember){fixture->champion, fixture->score + error, .rounds = rounds});
    return judge;
}

/* Runs a judge for some generations, with `contender` on offer if it has room. */
static void run_judge(EvoJudge *judge, uint64_t first, uint64_t last, const EvoMember *contender)
{
    g_autoptr(EvoExecutor) executor = evo_thread_executor_new(&judge->objectives.hill->rules, 1);
    for (uint64_t generation = first; generation <= last; generation++) {
        g_autoptr(GPtrArray) planners = g_ptr_array_new();
        evo_judge_plan(judge, generation, planners);
        evo_executor_run(executor, (EvoPlanner *const *)planners->pdata, planners->len, NULL);
        evo_judge_review(judge, generation);
        evo_judge_earn(judge, 1000);
        EvoRng rng = evo_rng_new(1, generation);
        if (evo_judge_would_try(judge, contender)) {
            evo_judge_begin_trial(judge, contender, &rng);
        }
    }
}

/* Two judges differ only in the positions behind the champion's stated score. */
static void test_stated_score_does_not_decide_a_reign(Fixture *fixture,
                                                      G_GNUC_UNUSED gconstpointer data)
{
    guint deposed = 0;
    for (guint seed = 0; seed < SEEDS; seed++) {
        uint64_t crowned[2];
        for (guint variant = 0; variant < 2; variant++) {
            g_autoptr(EvoJudge) judge = judge_new(fixture, seed, 0, 0);
            evo_evaluation_free(judge->champion->certificate);
            judge->champion->certificate =
                evo_evaluation_new(fixture->hill, fixture->problem->hill->pdata[0], variant);
            run_judge(judge, 1, 40, &(EvoMember){.ancestry = fixture->contender});
            crowned[variant] = judge->crowned;
        }
        g_assert_cmpuint(crowned[0], ==, crowned[1]);
        deposed += crowned[0] > 1;
    }
    g_assert_true(deposed > 0 && deposed < SEEDS);
}

static void test_a_firm_estimate_decides_a_trial(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    for (guint seed = 0; seed < SEEDS; seed++) {
        const gboolean leads = seed % 2 == 0;
        g_autoptr(EvoJudge) judge = judge_new(fixture, seed, 0, FIRM_ROUNDS);
        run_judge(judge, 1, 40,
                  &(EvoMember){fixture->contender, fixture->score + (leads ? 1 : -1),
                               .rounds = FIRM_ROUNDS});
        g_assert_cmpint(judge->champion->ancestry == fixture->contender, ==, leads);
    }
}

/* The contender's estimate leads by half a point, which is far less than its standard error. */
static void test_a_rough_lead_does_not_depose_a_firm_champion(Fixture *fixture,
                                                              G_GNUC_UNUSED gconstpointer data)
{
    guint winners = 0;
    for (guint seed = 0; seed < SEEDS; seed++) {
        g_autoptr(EvoJudge) judge = judge_new(fixture, seed, 0, FIRM_ROUNDS);
        run_judge(judge, 1, 20,
                  &(EvoMember){fixture->contender, fixture->score + 0.5, .rounds = 4000});
        winners += judge->is_certifying || judge->champion->ancestry == fixture->contender;
    }
    g_assert_cmpuint(winners, ==, 0);
}

/* The better warrior first fails against an estimate that was luck. Its own never changes. */
static void test_a_lucky_champion_is_tried_again(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    const EvoMember better = {fixture->contender, fixture->score + 8, .rounds = FIRM_ROUNDS};
    g_autoptr(EvoJudge) judge = judge_new(fixture, 1, 40, 600);
    run_judge(judge, 1, 4, &better);
    g_assert_cmpuint(judge->tried->len, >, 0);
    g_assert_false(judge->is_certifying);
    g_assert_true(judge->champion->ancestry == fixture->champion);
    run_judge(judge, 5, 200, &better);
    g_assert_true(judge->champion->ancestry == fixture->contender);
}

#define ADD(path, test) g_test_add("/judge/" path, Fixture, NULL, set_up, test, tear_down)

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD("stated-score-decides-nothing", test_stated_score_does_not_decide_a_reign);
    ADD("firm-estimate", test_a_firm_estimate_decides_a_trial);
    ADD("rough-lead", test_a_rough_lead_does_not_depose_a_firm_champion);
    ADD("lucky-champion", test_a_lucky_champion_is_tried_again);
    return g_test_run();
}
